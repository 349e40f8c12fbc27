"""The job that stores a confirmed import.

Each event commits alone, private and unrated, so that nobody entering a result waits long. One last transaction
publishes them all, and queues their rating. Whatever stops the job before that, its events and players are swept away.
Nights have no private state, so they show as they are stored, and are swept away likewise.
"""

from collections.abc import Mapping
from datetime import date
from typing import Any
from uuid import UUID

from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.locks import rely_on_members
from clubs.matching import Matches, require_no_stand_in
from clubs.models import Club, Player, User
from clubs.services.players import add_players
from clubs.services.visitors import enrol_visitors
from games.models import Game, Seat
from jobs.kinds import Attempt, JobFailed, Overtaken
from ratings.models import NationalList
from ratings.services.national import store_national_list
from ratings.services.periods import rate_periods
from ratings.services.seeds import check_members, seed_newcomers
from text.names import name_key, one_line
from tournaments.changes.door import changing_many
from tournaments.files.night_store import NIGHTS, Book, GamesChanged, night_store
from tournaments.files.queries.member_sheets import leave_out_old_details
from tournaments.files.queries.names import everyone_in, matches_for, names_of
from tournaments.files.queries.previews import kept_preview, new_events, preview_of
from tournaments.files.services.event_rows import store_event
from tournaments.files.services.importing import HAND_OVER, imported_already, queue_for, read_others_again, reading_of
from tournaments.files.services.undoing import STORED, games_of, sweep
from tournaments.formats.events import FileEvent, FilePlayer, Reading
from tournaments.lists.questions import ANSWERS
from tournaments.lists.services.rosters import rename_members, update_members
from tournaments.models import Division, Entrant, Import, ImportedEvent, Pairing, Round, Tournament
from tournaments.rounds.services.finishing import period_of
from web.refusals import BadInput, Conflict, Refusal
from web.taking_turns import taking_turns

Everyone = Mapping[str, tuple[str, FilePlayer]]
PLAYERS_IN_A_WRITE, EVENTS_IN_A_WRITE = 500, 20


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


def look_again(batch: Import, reading: Reading) -> Conflict:
    Import.objects.filter(pk=batch.pk).update(preview=preview_of(batch.club, reading))
    return Conflict("members_changed", _("Check what was understood, and then press the button again."))


def events_to_store(batch: Import, reading: Reading) -> tuple[dict[str, FileEvent], Everyone]:
    """By fingerprint, and everyone whom the import makes a member or changes."""
    new, choices = new_events(batch.club, reading.events), batch.choices
    events = {key: event for key, event in new.items() if key not in choices["left_out"]}
    named = everyone_in(new.values(), reading.people)
    take_members_since_preview(batch, named, reading, matches_for(batch.club, named, reading))
    for key, event in events.items():
        settle(event, key, choices, is_alone=len(new) == 1)
    return events, everyone_in(events.values(), reading.people)


def book_to_store(batch: Import, reading: Reading) -> tuple[Book, Everyone]:
    for event in reading.events:
        settle(event, "", batch.choices, is_alone=len(reading.events) == 1)
    named = everyone_in(reading.events, reading.people)
    book = night_store().recognise(batch.club, reading.events, matches := matches_for(batch.club, named, reading))
    chosen = {name_key(doubt["name"]) for doubt in kept_preview(batch)["doubts"]} & batch.choices["players"].keys()
    if (settled := book.settle(batch.choices["games"], chosen)) is None:
        raise look_again(batch, reading)
    take_members_since_preview(batch, named, reading, matches)
    # An answer that is not one of the usual words may be someone's name.
    answers = {digest: reading.answers.get(question, "") for question, digest in reading.digests.items()}
    batch.settled = settled | {digest: said for digest, said in answers.items() if said in ANSWERS or said.isdigit()}
    batch.settled |= leave_out_old_details(reading, matches)
    needed = book.new_names | everyone_in([], reading.people).keys()
    return book, {key: person for key, person in named.items() if key in needed}


def store(batch: Import, actor: User, attempt: Attempt) -> None:
    reading, club, choices = reading_of(batch), batch.club, batch.choices
    book, events = None, dict[str, FileEvent]()
    if choices.get("store_as") == NIGHTS:
        book, everyone = book_to_store(batch, reading)
    else:
        events, everyone = events_to_store(batch, reading)
    players = {key: UUID(pk) for key, pk in choices["players"].items()}
    if choices["label"]:  # A federation's list gives ratings to members, and makes none.
        members = set(club.memberships.values_list("player", flat=True))
        players = {key: player for key, player in players.items() if player in members}
    else:
        require_no_stand_in(club, [name for key, (name, _person) in everyone.items() if key not in players], "")
        with taking_turns():
            batch.added_players = list(map(str, enrol_visitors(actor, club, players.values(), join_today=False)))
            batch.save(update_fields=["added_players"])
    check_members(club, players.values())
    if not choices["label"]:
        players |= add_newcomers(
            batch, actor, {key: person for key, person in everyone.items() if key not in players}, attempt
        )
    for done, (key, event) in enumerate(events.items()):
        with taking_turns():
            attempt.report(done / len(events))
            rely_on_members(club.pk)
            check_members(club, {players[name_key(name)] for one in event.divisions for name in names_of(one.people)})
            store_event(batch, event, key, players)
    if book:
        store_book(batch, reading, book, players, attempt)
    with attempt.finishing():
        Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        if ImportedEvent.objects.filter(batch__club=club, batch__stage=Import.Stage.DONE, fingerprint__in=events):
            raise imported_already()
        before = keep_list(batch, actor, everyone, players) if choices["label"] else None
        added = set(batch.added_players) - set(choices["players"].values())  # A visitor keeps their own rating.
        ratings = {
            players[key]: one.rating
            for key, (_name, one) in everyone.items()
            if one.rating and str(players.get(key)) in added
        }
        seed_newcomers(actor=actor, club=club, ratings=ratings)
        keys = [] if choices["label"] else map(name_key, names_of(reading.people))
        changed = update_members(club, {str(players[key]): one for key, one in zip(keys, reading.people, strict=False)})
        rename_members(actor, club, choices.get("new_names", {}), changed)
        with changing_many(stored := Tournament.objects.filter(source__batch=batch)):
            stored.update(is_public=choices["is_public"], is_rated=choices["is_rated"])
        queue_for(batch, HAND_OVER)
        read_others_again(batch)
        Import.objects.filter(pk=batch.pk).update(
            stage=Import.Stage.DONE,
            stored_at=timezone.now(),
            archive=b"",
            preview={},
            choices={},
            changed_members=changed,
            settled=batch.settled,
        )
        audit.record(
            actor, club, STORED, subject=batch.subject, about={"import": batch.pk, "name": batch.name}, before=before
        )


def store_book(batch: Import, reading: Reading, book: Book, players: Mapping[str, UUID], attempt: Attempt) -> None:
    try:
        night_store().store(batch, book, players, attempt)
    except GamesChanged:
        sweep(batch, attempt)  # First, so that the preview does not take the import's new members for the club's.
        raise look_again(batch, reading) from None


def take_members_since_preview(batch: Import, everyone: Everyone, reading: Reading, matches: Matches) -> None:
    """The club may have gained members meanwhile. If a name is in doubt only now, the preview comes back to ask."""
    offered = {doubt["name"]: {member["id"] for member in doubt["members"]} for doubt in kept_preview(batch)["doubts"]}
    settled = batch.choices["players"]
    known = set(settled.values())
    for name, near in matches.near.items():
        if name_key(name) not in settled and set(near) - known - offered.get(name, set()):
            raise look_again(batch, reading)
    gained = {
        key: pk
        for key, (name, _person) in everyone.items()
        if (pk := matches.sure.get(key)) and pk not in known and pk not in offered.get(name, ())
    }
    batch.choices["players"] = gained | settled


def settle(event: FileEvent, key: str, choices: Mapping[str, Any], *, is_alone: bool) -> None:
    dated = choices.get("dates", {}).get(key, choices["dated"])
    if dated and (is_alone or not event.played_on):
        event.played_on = date.fromisoformat(dated)
    if is_alone:
        event.name, event.rounds = choices["name"] or event.name, choices["rounds"] or event.rounds


def add_newcomers(batch: Import, actor: User, newcomers: Everyone, attempt: Attempt) -> dict[str, UUID]:
    keys, added = list(newcomers), dict[str, UUID]()
    for start in range(0, len(keys), PLAYERS_IN_A_WRITE):
        share = keys[start : start + PLAYERS_IN_A_WRITE]
        with taking_turns():
            attempt.report(0)
            names = [newcomers[key][0] for key in share]
            made: list[Player] = add_players(actor=actor, club=batch.club, names=names, join_today=False)
            added |= {key: player.pk for key, player in zip(share, made, strict=True)}
            batch.added_players += [str(player.pk) for player in made]
            batch.save(update_fields=["added_players"])
    return added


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
    spellings = {players[key]: one_line(person.name) for key, (_name, person) in everyone.items() if key in players}
    stored = store_national_list(actor=actor, club=batch.club, label=label, dated=dated, rows=rows, spellings=spellings)
    return {"list": stored.pk, "ratings": ratings}


def hand_over(attempt: Attempt) -> None:
    """Show and rate a stored import's games. Events are read afresh, as they may have been changed or undone."""
    batch = Import.objects.select_related("club").defer("archive").get(pk=attempt.payload["import"])
    refresh_statistics()
    night_store().hand_over(batch, attempt)
    events = Tournament.objects.filter(source__batch=batch).order_by("starts_on", "source")
    ids = list(events.values_list("pk", flat=True))
    for start in range(0, len(ids), EVENTS_IN_A_WRITE):
        some = events.filter(pk__in=ids[start : start + EVENTS_IN_A_WRITE])
        with taking_turns(), changing_many(some):
            attempt.report(start / len(ids))
            share = list(some)
            games_of(pk__in=[tournament.pk for tournament in share if tournament.is_public]).update(is_public=True)
            if periods := [
                period_of(tournament)
                for tournament in share
                if tournament.is_rated and tournament.finished_at and not tournament.pool_id
            ]:
                rate_periods(club=batch.club, events=periods)
    with attempt.finishing():
        pass


def refresh_statistics() -> None:
    """PostgreSQL plans for the tables that it last saw, and a plan for empty ones is very slow on full ones."""
    if connection.vendor == "postgresql":
        tables = (model._meta.db_table for model in (Tournament, Division, Entrant, Round, Pairing, Game, Seat, Player))
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(tables)}")
