"""The demo club's meeting place, its dues, and a duplicate to merge."""

from datetime import time, timedelta
from decimal import Decimal

from clubs.models import Player
from clubs.services.clubs import change_club
from clubs.services.members import record_dues
from clubs.services.players import add_players
from tilehall.demo.people import Cast


def keep_roster(cast: Cast) -> None:
    director, club, today = cast.director, cast.club, cast.club.today()
    last_night = club.nights.first()
    change_club(
        actor=director,
        club=club,
        name=club.name,
        time_zone=club.time_zone,
        meets_on=(last_night.played_on if last_night else today).weekday(),
        meets_at=time(19),
        venue="The Reading Room, 12 Lantern Street (invented)",
    )
    for number, player in enumerate(Player.objects.members_of(club)[:18]):
        paid_on = today - timedelta(23 * number)
        until = paid_on + timedelta(365)
        record_dues(actor=director, club=club, player=player, amount=Decimal(20), paid_on=paid_on, until=until)
    add_players(actor=director, club=club, names=["Greta Holoway"])
