"""The fees and the questions that an event's entry form offers. Entries already made keep what they chose."""

from datetime import date
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from clubs import names
from clubs.models import User
from text.names import name_key
from tournaments.changes.repairing import repairing
from tournaments.models import Tournament
from tournaments.setup.services.teams import listed
from web.refusals import BadInput

MOST_PARTS = 20


def put_part(actor: User, tournament: Tournament, field: str, key: str, part: dict[str, Any]) -> None:
    """It takes the place of one of the same name, which is how one is changed."""
    with repairing(actor, tournament, "repair.flyer", needs=None) as repair:
        parts = {name_key(old[key]): old for old in getattr(repair.tournament, field)} | {name_key(part[key]): part}
        if len(parts) > MOST_PARTS:
            raise BadInput("too_many", _("This list takes at most %(most)d.") % {"most": MOST_PARTS})
        Tournament.objects.filter(pk=tournament.pk).update(**{field: list(parts.values())})


def remove_part(actor: User, tournament: Tournament, field: str, key: str, name: str) -> None:
    with repairing(actor, tournament, "repair.flyer", needs=None) as repair:
        kept = [part for part in getattr(repair.tournament, field) if part[key] != name]
        Tournament.objects.filter(pk=tournament.pk).update(**{field: kept})


def add_fee(*, actor: User, tournament: Tournament, name: str, amount: Decimal, until: date | None = None) -> None:
    tier = {"name": names.tidy(name), "amount": f"{amount:.2f}", "until": until and until.isoformat()}
    put_part(actor, tournament, "fee_tiers", "name", tier)


def remove_fee(*, actor: User, tournament: Tournament, name: str) -> None:
    remove_part(actor, tournament, "fee_tiers", "name", name)


def add_question(
    *, actor: User, tournament: Tournament, text: str, choices: str = "", is_required: bool = False
) -> None:
    question = {
        "text": names.tidy(text, field="text"),
        "choices": listed(choices, "choices"),
        "is_required": is_required,
    }
    put_part(actor, tournament, "questions", "text", question)


def remove_question(*, actor: User, tournament: Tournament, text: str) -> None:
    remove_part(actor, tournament, "questions", "text", text)
