"""Making a tournament."""

import secrets
from collections.abc import Sequence
from datetime import date
from string import ascii_uppercase
from typing import Any, TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import names
from clubs.access import require_director
from clubs.models import Club, User
from games.services.games import freeze_rules
from pairing.methods import METHODS
from ratings.queries.current import current_ratings
from tournaments.changes.door import changing, founding, log
from tournaments.models import Division, Round, Tournament, Trait
from tournaments.planning.services.plan import check_rounds, follow_proposal
from tournaments.setup.services.entrants import enter_players
from tournaments.setup.services.pasting import by_division, check_length, divisions_named, entries_from_paste
from web.refusals import BadInput

T = TypeVar("T")
PROPOSED = "proposed"  # In place of a method: the plan that suits the field.
MOST_DIVISIONS = len(ascii_uppercase)


def check_plan(rounds: int, pairing: str) -> None:
    check_rounds(rounds)
    if pairing not in (*METHODS, PROPOSED):
        detail = _("There is no pairing method called %(name)s. Choose from: %(known)s.")
        raise BadInput(
            "unknown_method", detail % {"name": pairing, "known": ", ".join([*METHODS, PROPOSED])}, field="pairing"
        )


def check_divisions(divisions: int) -> None:
    if not 1 <= divisions <= MOST_DIVISIONS:
        detail = _("A tournament has 1 to %(most)d divisions.") % {"most": MOST_DIVISIONS}
        raise BadInput("bad_divisions", detail, field="divisions")


def create_tournament(
    *,
    actor: User,
    club: Club,
    name: str,
    rounds: int,
    pairing: str = "swiss",
    divisions: int = 1,
    starts_on: date | None = None,
    rules: str = "classic",
    seed: int | None = None,
    **settings: Any,
) -> Tournament:
    """`settings` are the Tournament's own fields, such as `round_minutes`."""
    require_director(actor, club)
    check_plan(rounds, pairing)
    check_divisions(divisions)
    tournament = Tournament(
        club=club,
        name=names.tidy(name),
        starts_on=starts_on or club.today(),
        rules=freeze_rules(rules, club=club),
        seed=secrets.randbits(31) if seed is None else seed,
        **settings,
    )
    with founding(tournament):
        tournament.save(force_insert=True)
        made = Division.objects.bulk_create(
            Division(
                tournament=tournament,
                name=ascii_uppercase[position],
                position=position,
                follows_proposal=pairing == PROPOSED,
            )
            for position in range(divisions)
        )
        numbers = range(1, rounds + 1)
        Round.objects.bulk_create(
            Round(division=division, number=number, method="swiss" if pairing == PROPOSED else pairing)
            for division in made
            for number in numbers
        )
        log(actor, tournament, "tournament.created", about={"name": tournament.name})
        return tournament


def set_up_tournament(*, actor: User, club: Club, players: str, divisions: int = 1, **options: Any) -> Tournament:
    """Make a tournament from a pasted list, split into the divisions that it names, or else by rating."""
    check_divisions(divisions)
    check_length(players, divisions)
    named = divisions_named(club, players)
    with transaction.atomic():
        tournament = create_tournament(
            actor=actor, club=club, divisions=len(named) if len(named) > 1 else divisions, **options
        )
        with changing(actor, tournament, needs=None):
            if len(named) > 1:
                enter_as_listed(actor, tournament, players, named)
            else:
                enter_by_rating(actor, tournament, players)
    return tournament


def enter_as_listed(actor: User, tournament: Tournament, players: str, named: list[str]) -> None:
    divisions = list(tournament.divisions.all())
    for division, name in zip(divisions, named, strict=True):
        division.name = name
        division.save(update_fields=["name"])
    entries = entries_from_paste(actor=actor, tournament=tournament, text=players, divisions=len(divisions))
    if unplaced := next((entry for entry in entries if not entry.division), None):
        detail = _("The list gives divisions, but none for %(name)s.") % {"name": unplaced.player.full_name}
        raise BadInput("division_missing", detail, field="players")
    for division, share in by_division(entries, divisions, divisions[0]).items():
        enter_players(actor=actor, division=division, entries=share)
        follow_proposal(division)


def enter_by_rating(actor: User, tournament: Tournament, players: str) -> None:
    club, divisions = tournament.club, list(tournament.divisions.all())
    entries = entries_from_paste(actor=actor, tournament=tournament, text=players, divisions=len(divisions))
    if entries and len(divisions) > 1 and len(entries) < 2 * len(divisions):
        detail = _("%(divisions)d divisions need at least %(needed)d players.")
        facts = {"divisions": len(divisions), "needed": 2 * len(divisions)}
        raise BadInput("too_few_players", detail % facts, field="divisions")
    ratings = current_ratings(club, (entry.player.pk for entry in entries), tournament.pool, tournament.seed_list)
    entries.sort(key=lambda entry: -(entry.rating or ratings.get(entry.player.pk, 0)))
    for division, share in zip(divisions, split_evenly(tournament, entries), strict=True):
        enter_players(actor=actor, division=division, entries=share)
        follow_proposal(division)


def split_evenly(tournament: Tournament, entries: Sequence[T]) -> list[Sequence[T]]:
    """A share for each division. With rounds, they are even numbers, so that only the last needs a bye."""
    parts, step = tournament.divisions.count(), 2 if Trait.ROUNDS in tournament.traits else 1
    each, spare = divmod(len(entries) // step, parts)
    edges = [step * (each * part + min(part, spare)) for part in range(parts)] + [len(entries)]
    return [entries[edges[part] : edges[part + 1]] for part in range(parts)]
