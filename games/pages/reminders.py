"""The message that calls a club's members back, for their group's chat."""

from datetime import UTC, datetime, timedelta

from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from games import clock
from games.pages.name_lists import some_names
from games.reports.club_steps import NextStep
from games.reports.roll_call import RollCall
from games.reports.series import isolated

_SOON = timedelta(days=1)
_MOST_CLOCKS = 6


def reminder(roll: RollCall, step: NextStep) -> str:
    """About race night if it is near, and otherwise today's deal. Empty if nobody needs calling.

    Send it with `Club.members_path`, as a chat's messages get passed on.
    """
    night = step.night_ahead
    near = night and night - clock.now() <= _SOON
    if step.night_is_on:
        lines = [_("Race night has started. Come and race!")]
    elif not near and (missing := roll.yet_to_play()):
        names = some_names([each.name for each in missing], isolated)
        lines = [_("Today's deal is waiting for %(names)s.") % {"names": names}]
    elif night:
        lines = _about_night(roll, night)
    else:
        return ""
    return "\n".join([isolated(roll.club.name), *lines])


def _about_night(roll: RollCall, night: datetime) -> list[str]:
    this_minute = clock.now().replace(second=0, microsecond=0)
    # Given a zoned time, this would count by its wall clock, across a change of clocks too.
    duration = timeuntil(night.astimezone(UTC), this_minute)
    lines = [_("Time until race night: %(duration)s") % {"duration": duration}]
    # By names, since a time zone's name means little, and is seldom the town where anyone lives.
    groups = roll.times(night, weeks=1)
    if len(groups) == 1:
        lines.append(str(groups[0].first))
    elif len(groups) <= _MOST_CLOCKS:
        lines += [f"{some_names(group.names, isolated)} · {group.first}" for group in groups]
    else:
        lines.append(_("Open the link to see the time where you are."))
    if roll.coming:
        names = some_names([each.name for each in roll.coming], isolated)
        lines.append(_("Coming: %(names)s") % {"names": names})
    return lines
