"""Copying an event, for next time or to rehearse."""

import random
import secrets
import uuid
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any, TypeVar

from django.db import models
from django.utils.translation import gettext as _

from clubs import audit, names
from clubs.models import Player, User
from games.models import Game
from games.services.results import Outcome, record_result
from ratings.services.unused_players import delete_unused, let_visitors_go
from text.names import LONGEST_NAME
from tournaments.changes.door import changing, founding, log
from tournaments.models import Entrant, Kind, Pairing, PairRule, Round, Tournament, Trait
from tournaments.models.kinds import TRAITS
from tournaments.setup.services.entrants import Entry, enter_players

M = TypeVar("M", bound=models.Model)
# What belongs to one running of an event, and starts afresh in a copy.
EVENT_HISTORY = (
    "takes_sign_ups",
    "version",
    "recent_tables",
    "finished_at",
    "announcement",
    "printed_address",
    "first_finished_at",
    "sent_at",
    "sent_to",
    "sent_rounds",
    "extra_places",
    "added_players",
    "whereabouts",
    "copied_at",
    "web_address",
)
ROUND_HISTORY = ("state", "revision", "paired_from", "published_at", "started_at", "clock", "paired_on_old_result")


# Each is given an event and its new copy, and copies what a higher app keeps about that kind of event.
COPIERS: list[Callable[[Tournament, Tournament], None]] = []


def like(row: M, *afresh: str, **values: Any) -> M:
    """A new row with the same values, but for the fields that start `afresh` and those given."""
    fields = (
        field for field in row._meta.concrete_fields if not field.primary_key and field.name not in (*afresh, *values)
    )
    return type(row)(**{field.attname: getattr(row, field.attname) for field in fields}, **values)


def copy_of(row: M, *afresh: str, **values: Any) -> M:
    (made := like(row, *afresh, **values)).save(force_insert=True)
    return made


def copy_tournament(
    *, actor: User, tournament: Tournament, name: str, starts_on: date, with_players: bool, **settings: Any
) -> Tournament:
    """The same kind, settings, plan, divisions and prizes. Players come with their present ratings."""
    with changing(actor, tournament, needs=None, even_finished=True) as source:
        facts: dict[str, Any] = {"name": names.tidy(name), "starts_on": starts_on, "seed": secrets.randbits(31)}
        facts["kind"] = source.kind if Trait.REAL in source.traits else Kind.TOURNAMENT
        if Trait.REAL in TRAITS[settings.get("kind", facts["kind"])]:
            facts |= {"timetable": source.timetable_from(starts_on), "tables_out_of_use": []}
            facts |= source.dates_from(starts_on)
        copy = like(source, *EVENT_HISTORY, "created_at", **facts | settings)
        with founding(copy):
            copy.save(force_insert=True)
            log(actor, copy, "tournament.created", about={"name": copy.name})
            copy_divisions(actor, source, copy, with_players=with_players)
            for copier in COPIERS:
                copier(source, copy)
        return copy


def copy_divisions(actor: User, source: Tournament, copy: Tournament, *, with_players: bool) -> None:
    """A rehearsal is of the event as it stands, so it keeps the seeds, and an entrant who has left the club."""
    as_it_stands = Trait.PRACTICE in copy.traits
    members = (Player.objects.members_of if as_it_stands else Player.objects.present_members_of)(source.club)
    copies: dict[int | None, Entrant] = {}
    for original in source.divisions.all():
        division = copy_of(original, tournament=copy)
        rounds = original.rounds.defer("paired_from")
        for round_ in rounds if Trait.ROUNDS in copy.traits else rounds[:1]:  # Publishing fixtures makes their rounds.
            copy_of(round_, *ROUND_HISTORY, division=division, lag=round_.usual_lag, planned_lag=None)
        for prize in original.prizes.all():
            copy_of(prize, "awarded_to", "note", division=division)
        if with_players:
            field = list(original.entrants.filter(player__in=members).select_related("player"))
            entered = enter_players(actor=actor, division=division, entries=[Entry(player.player) for player in field])
            for new, old in zip(entered, field, strict=True):
                new.team, new.category, copies[old.pk] = old.team, old.category, new
                if as_it_stands:
                    new.seed_rating, new.fixed_table = old.seed_rating, old.fixed_table
            Entrant.objects.bulk_update(entered, ["team", "category", "seed_rating", "fixed_table"])
    copy_pair_rules(source, copies, every_rule=as_it_stands)
    gone = Entrant.objects.filter(division__tournament=source).exclude(player__in=members).select_related("player")
    if with_players and gone:
        log(actor, copy, "copy.left_out", about={"names": ", ".join(map(str, gone))})


def copy_pair_rules(source: Tournament, copies: Mapping[int | None, Entrant], *, every_rule: bool) -> None:
    """Family stay apart from one event to the next. A rule for one round is for that day, and for its rehearsal."""
    rules = PairRule.objects.filter(division__tournament=source)
    PairRule.objects.bulk_create(
        PairRule(
            division=copies[rule.one_id].division,
            kind=rule.kind,
            round=rule.round,
            one=copies[rule.one_id],
            other=copies.get(rule.other_id),
        )
        for rule in (rules if every_rule else rules.filter(round=None))
        if {rule.one_id, rule.other_id} - {None} <= copies.keys()
    )


def rehearse(*, actor: User, tournament: Tournament) -> Tournament:
    """A private copy to practise on. Its results never reach ratings."""
    name = (_("Rehearsal: %(name)s") % {"name": tournament.name})[:LONGEST_NAME]
    private = {"kind": Kind.REHEARSAL, "is_public": False, "is_rated": False}
    with changing(actor, tournament, even_finished=True) as tournament:
        return copy_tournament(
            actor=actor, tournament=tournament, name=name, starts_on=tournament.starts_on, with_players=True, **private
        )


def make_up_results(*, actor: User, tournament: Tournament) -> None:
    with changing(actor, tournament, needs=Trait.PRACTICE) as tournament:
        dice = random.Random(f"{tournament.seed}:{tournament.version}")
        for game in Game.objects.filter(
            pairing__in=Pairing.objects.open().filter(round__division__tournament=tournament)
        ):
            outcome = Outcome.by_score([dice.randint(280, 500), dice.randint(280, 500)])
            record_result(actor=actor, game=game, outcome=outcome, seen_revision=game.revision)


def discard_rehearsal(*, actor: User, tournament: Tournament) -> None:
    with changing(actor, tournament, needs=Trait.PRACTICE, even_finished=True) as tournament:
        games = list(Game.objects.filter(pairing__round__division__tournament=tournament).values_list("pk", flat=True))
        taken_in = set(map(uuid.UUID, tournament.added_players))
        tournament.club.log.filter(subject=tournament.subject).delete()
        audit.record(actor, tournament.club, "rehearsal.discarded", about={"name": tournament.name})
        Round.objects.filter(division__tournament=tournament).delete()
        Game.objects.filter(pk__in=games).delete()
        tournament.delete()
        if taken_in:  # In a rehearsal that 0.2.0 made, they are members, and may be an association's visitors.
            let_visitors_go(tournament.club, taken_in)
            delete_unused(tournament.club, taken_in)
