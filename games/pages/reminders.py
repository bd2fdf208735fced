"""The message that calls a club's members back, for their group's chat."""

from datetime import UTC, datetime, timedelta

from django.utils.timesince import timeuntil

from games import clock
from games.reports.club_steps import NextStep
from games.reports.roll_call import RollCall
from games.reports.series import isolated

_SOON = timedelta(days=1)
_MOST_NAMES = 10
_MOST_CLOCKS = 6


def reminder(roll: RollCall, step: NextStep) -> str:
    """About race night if it is near, and otherwise today's deal. Empty if nobody needs calling.

    Send it with `Club.members_path`, as a chat's messages get passed on.
    """
    night = step.night_ahead
    near = night and night - clock.now() <= _SOON
    if step.night_is_on:
        lines = ["Race night is on now. Come and race!"]
    elif not near and (missing := roll.yet_to_play()):
        lines = [f"Yet to play today's deal: {_listed([each.name for each in missing])}"]
    elif night:
        lines = _about_night(roll, night)
    else:
        return ""
    return "\n".join([isolated(roll.club.name), *lines])


def _about_night(roll: RollCall, night: datetime) -> list[str]:
    this_minute = clock.now().replace(second=0, microsecond=0)
    # Given a zoned time, this would count by its wall clock, across a change of clocks too.
    lines = [f"Race night starts in {timeuntil(night.astimezone(UTC), this_minute)}."]
    # By names, since a time zone's name means little, and is seldom the town where anyone lives.
    groups = roll.times(night, weeks=1)
    if len(groups) == 1:
        lines.append(str(groups[0].first))
    elif len(groups) <= _MOST_CLOCKS:
        lines += [f"{group.first} for {_listed(group.names)}" for group in groups]
    else:
        lines.append("Open the link to see it by your own clock.")
    if roll.coming:
        lines.append(f"Coming: {_listed([each.name for each in roll.coming])}")
    return lines


def _listed(names: list[str]) -> str:
    shown, more = ", ".join(map(isolated, names[:_MOST_NAMES])), len(names) - _MOST_NAMES
    return f"{shown} and {more} more" if more > 0 else shown
