"""The job that stores a confirmed import.

Each event commits alone, private and unrated, so that nobody entering a result waits long. One last transaction
publishes them all. Whatever stops the job before that, its events and players are swept away again.
"""

from collections.abc import Mapping
from datetime import date
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import Club, Player, User
from clubs.refusals import BadInput, Conflict, Refusal
from clubs.services.players import add_players
from games.models import Game
from jobs.kinds import Attempt, JobFailed, Overtaken
from ratings.models import NationalList
from ratings.services.national import store_national_list
from ratings.services.periods import EventGame, EventPeriod, rate_periods
from ratings.services.seeds import check_members, seed_newcomers
from tournaments.formats.events import Event, Person
from tournaments.models import Import, ImportedEvent, Pairing, Tournament
from tournaments.queries.import_previews import everyone_in, new_events
from tournaments.services.imports.events import store_event
from tournaments.services.imports.flow import reading_of
from tournaments.services.imports.undoing import STORED, sweep, taking_turns

Everyone = Mapping[str, tuple[str, Person]]
PLAYERS_IN_A_WRITE = 500


def store_import(attempt: Attempt) -> None:
    batch = Import.objects.select_related("club", "author").get(pk=attempt.payload["import"])
    sweep(batch, attempt)  # What an interrupted attempt left.
    try:
        if batch.author is None:
            raise JobFailed(_("Sign in first."))
        require_director(batch.author, batch.club)
        store(batch, batch.author, attempt)
    except Overtaken:
        raise
    except Exception as fault:
        sweep(batch, attempt)
        if isinstance(fault, Refusal | JobFailed):
            Import.objects.filter(pk=batch.pk).update(stage=Import.Stage.PREVIEW)
            raise JobFailed(str(fault)) from None
        raise


def store(batch: Import, actor: User, attempt: Attempt) -> None:
    reading, club, choices = reading_of(batch), batch.club, batch.choices
    events = new_events(club, reading.events)
    everyone = everyone_in(events.values(), reading.people)
    players = {key: UUID(pk) for key, pk in choices["players"].items()}
    check_members(club, players.values())
    if not choices["label"]:
        players |= add_newcomers(
            batch, actor, {key: each for key, each in everyone.items() if key not in players}, attempt
        )
    for done, (key, event) in enumerate(events.items()):
        settle(event, choices, is_alone=len(events) == 1)
        with taking_turns():
            attempt.report(done / len(events))
            store_event(batch, event, key, players)
    games = games_to_rate(batch) if choices["is_rated"] else {}
    with attempt.finishing():
        Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        if ImportedEvent.objects.filter(batch__club=club, batch__stage=Import.Stage.DONE, fingerprint__in=events):
            raise Conflict("imported_already", _("Everything in this file has been imported already."))
        before = keep_list(batch, actor, everyone, players) if choices["label"] else None
        added = set(batch.added_players)
        ratings = {
            players[key]: one.rating
            for key, (_name, one) in everyone.items()
            if one.rating and str(players.get(key)) in added
        }
        seed_newcomers(actor=actor, club=club, ratings=ratings)
        publish(batch, games)
        Import.objects.filter(pk=batch.pk).update(stage=Import.Stage.DONE, archive=b"", preview={}, choices={})
        audit.record(
            actor, club, STORED, subject=batch.subject, about={"import": batch.pk, "name": batch.name}, before=before
        )


def settle(event: Event, choices: Mapping[str, Any], *, is_alone: bool) -> None:
    if choices["dated"] and (is_alone or not event.played_on):
        event.played_on = date.fromisoformat(choices["dated"])
    if is_alone:
        event.name, event.rounds = choices["name"] or event.name, choices["rounds"] or event.rounds


def add_newcomers(batch: Import, actor: User, newcomers: Everyone, attempt: Attempt) -> dict[str, UUID]:
    keys, added = list(newcomers), dict[str, UUID]()
    for start in range(0, len(keys), PLAYERS_IN_A_WRITE):
        share = keys[start : start + PLAYERS_IN_A_WRITE]
        with taking_turns():
            attempt.report(0)
            made: list[Player] = add_players(actor=actor, club=batch.club, names=[newcomers[key][0] for key in share])
            for key, player in zip(share, made, strict=True):
                added[key] = player.pk
                if is_address(email := newcomers[key][1].email):
                    player.memberships.update(email=email)
            batch.added_players = list(map(str, added.values()))
            batch.save(update_fields=["added_players"])
    return added


def is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return len(text) <= 254


def keep_list(batch: Import, actor: User, everyone: Everyone, players: Mapping[str, UUID]) -> dict[str, Any]:
    """Return what is needed to undo it."""
    label, dated = batch.choices["label"], date.fromisoformat(batch.choices["dated"])
    rows = [
        (players[key], person.rating) for key, (_name, person) in everyone.items() if key in players and person.rating
    ]
    if not rows:
        raise BadInput("no_members_listed", _("None of the club's members has a rating on this list."))
    old = NationalList.objects.filter(club=batch.club, label=label, dated=dated).first()
    ratings = list(old.ratings.values_list("player", "rating")) if old else []
    return {
        "list": store_national_list(actor=actor, club=batch.club, label=label, dated=dated, rows=rows).pk,
        "ratings": ratings,
    }


def games_to_rate(batch: Import) -> dict[UUID, list[EventGame]]:
    finished = Tournament.objects.filter(source__batch=batch).exclude(finished_at=None).order_by("starts_on", "source")
    columns = ("game", "round__division__position", "round__number")
    return {
        pk: list(map(EventGame._make, Pairing.objects.filter(round__division__tournament=pk).values_list(*columns)))
        for pk in finished.values_list("pk", flat=True)
    }


@transaction.atomic
def publish(batch: Import, games: Mapping[UUID, list[EventGame]]) -> None:
    tournaments, is_public = Tournament.objects.filter(source__batch=batch), batch.choices["is_public"]
    tournaments.update(is_public=is_public, is_rated=batch.choices["is_rated"])
    if is_public:
        Game.objects.filter(pairing__round__division__tournament__source__batch=batch).update(is_public=True)
    periods = [
        EventPeriod(
            each.subject, each.name * is_public, each.get_absolute_url() * is_public, each.starts_on, games[each.pk]
        )
        for each in tournaments.order_by("starts_on", "source")
        if each.pk in games
    ]
    if periods:
        rate_periods(club=batch.club, events=periods)
