"""An event that is open for entries."""

from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Any

from clubs.models import Player
from tilehall.demo.people import STRENGTHS, Cast
from tilehall.demo.tournaments import set_up
from tournaments.entries.services.accepting import Acceptance, accept_sign_ups
from tournaments.entries.services.entering import sign_up
from tournaments.entries.services.form_parts import add_fee, add_question
from tournaments.entries.services.payments import mark_paid
from tournaments.reports.prizes import add_prize
from tournaments.setup.services.check_in import split_by_rating
from tournaments.setup.services.divisions import change_division
from tournaments.setup.services.settings import change_settings, set_timetable

ACCEPTED = 8


def open_entries(cast: Cast) -> None:
    """No entry has an address, so that the demo never sends mail."""
    day = cast.club.today() + timedelta(weeks=6)
    tournament = set_up(cast, "Lantern Weekend", day, players="", rounds=8, divisions=2)
    by: dict[str, Any] = {"actor": cast.director, "tournament": tournament}
    change_settings(
        **by,
        ends_on=day + timedelta(1),
        venue="The Reading Room, 12 Lantern Street (invented)",
        about="Eight games over two days, with lunch on both. Newcomers are welcome.",
        how_to_pay="In cash at the desk, before round 1.",
        contact="Ask for the organiser at any club night.",
        takes_sign_ups=True,
        places=16,
        entries_close_on=day - timedelta(3),
        entry_fee=Decimal(25),
    )
    add_fee(**by, name="Student", amount=Decimal(12))
    add_fee(**by, name="Early entry", amount=Decimal(20), until=day - timedelta(weeks=4))
    add_question(**by, text="Lunch?", choices="Anything\nVegetarian\nNone")
    upper, lower = tournament.divisions.all()
    change_division(**by, division=upper, name="Open", lowest_rating=1500, play_up=100)
    change_division(**by, division=lower, name="Challengers", highest_rating=1499)
    for later, number in enumerate((1, 5)):
        starts_at = datetime.combine(day + timedelta(later), time(10), cast.club.zone)
        set_timetable(**by, number=number, starts_at=starts_at, slot_minutes=75)
    for place, value in enumerate((100, 50), 1):
        add_prize(**by, kind="place", place=place, value=Decimal(value))
    names = list(STRENGTHS)[::2][: ACCEPTED + 1]
    # The last is misspelt, and one more is a stranger, for the director to match.
    typed = [*names[:-1], names[-1][:-1], "Wren Alder"]
    entries = [sign_up(tournament=tournament, name=name, answers={"Lunch?": "Anything"}) for name in typed]
    members = {member.full_name: member for member in Player.objects.members_of(cast.club)}
    accepted = [Acceptance(entry.pk, members[entry.name], upper) for entry in entries[:ACCEPTED]]
    accept_sign_ups(**by, acceptances=accepted)
    split_by_rating(**by)
    mark_paid(**by, sign_ups=[entry.pk for entry in entries[:5]], is_paid=True)
