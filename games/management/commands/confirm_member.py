from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from games.clubs.models import Club, Takeover
from games.clubs.takeovers import confirm
from games.errors import NotFound
from games.management import base
from games.reports.clubs import ClubReport
from games.reports.takeovers import waiting_requests


class Command(base.Command):
    help = (
        "Give a club's member, such as its leader, their place in a new browser. "
        "With no number, list each club's address and who is waiting there."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", nargs="?", type=int, help="the one on the member's screen")
        parser.add_argument(
            "--member", type=int, metavar="ID", help="who they are, if they typed another name"
        )

    def handle(self, *args: Any, number: int | None, member: int | None, **options: Any) -> None:
        if number is None:
            for club in Club.objects.exclude(leader=None).select_related("leader").order_by("pk"):
                self._describe(club)
            return
        request = Takeover.objects.filter(pk=number).first()
        if request is None:
            raise NotFound("no_such_request")
        done = confirm(club := request.club, number, member, by=None)
        role = "runs" if club.leader_id == done.newcomer_id else "is in"
        self.stdout.write(f"{done.newcomer} has the place of {done.former}, and {role} {club}.")

    def _describe(self, club: Club) -> None:
        self.stdout.write(f"{club}: {settings.PUBLIC_ORIGIN}{club.members_path}")
        self.stdout.write(f"  run by {club.leader} (--member {club.leader_id})")
        requests = waiting_requests(club)
        names = {each.player: each.name for each in ClubReport(club).members} if requests else {}
        for each in requests:
            match = f"may be {names[each.member]}" if each.member else "has no member's name"
            name = names.get(each.player, each.name)
            self.stdout.write(f"  number {each.number}: {name}, who {match}")
