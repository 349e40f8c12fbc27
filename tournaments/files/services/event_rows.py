"""Writing one imported event's rows, as if it had been run here."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game
from games.services.games import freeze_rules, seat_games
from text.names import name_key, one_line
from tournaments.changes.door import founding
from tournaments.files.queries.names import names_of
from tournaments.files.services.played_games import insert_like, store_played
from tournaments.formats import events as read
from tournaments.models import (
    Division,
    Entrant,
    Import,
    ImportedEvent,
    Pairing,
    PairRule,
    Penalty,
    Round,
    Tournament,
    Unplayed,
)
from tournaments.rounds.services.results import HOST
from web.refusals import BadInput

USUAL_ROUNDS = 7  # For a file of players who have not been paired yet.


def store_event(batch: Import, event: read.FileEvent, fingerprint: str, players: Mapping[str, UUID]) -> None:
    """The event is private and unrated until the whole import is stored."""
    written = max(event.rounds, *(division.rounds for division in event.divisions))
    ahead = [take_byes_ahead(division) for division in event.divisions]
    paired = max(division.rounds for division in event.divisions)
    planned = written if written > paired else 0 if paired else USUAL_ROUNDS
    is_open = planned or any(not game.scores for division in event.divisions for game in division.meetings())
    tournament = Tournament(
        club=batch.club,
        name=one_line(event.name) or batch.name,
        starts_on=event.played_on or batch.club.today(),
        is_public=False,
        is_rated=False,
        rules=freeze_rules("classic"),
        bye_spread=event.bye_spread,
        forfeit_spread=event.bye_spread,
        spread_caps=event.caps,
        seed=secrets.randbits(31),
        finished_at=None if is_open else timezone.now(),
    )
    with founding(tournament):
        tournament.save(force_insert=True)
        extras = {}
        for position, source in enumerate(event.divisions):
            division = Division.objects.create(
                tournament=tournament, name=one_line(source.name) or "A", position=position
            )
            entrants = store_entrants(division, source, players)
            rounds = store_rounds(division, source, planned)
            store_games(tournament, source, entrants, rounds, batch.author_id)
            store_byes(source, entrants, rounds)
            PairRule.objects.bulk_create(
                PairRule(division=division, kind=PairRule.Kind.FORCED, round=round_, one=entrants[index])
                for round_, index in ahead[position]
            )
            for entrant, person in zip(entrants, source.people, strict=True):
                surname = len(person.name.partition(",")[0].split()) if "," in person.name else 0
                if person.id or person.tags or surname > 1:
                    extras[entrant.pk] = {"id": person.id, "tags": person.tags, "surname_words": surname}
        ImportedEvent.objects.create(
            tournament=tournament, batch=batch, fingerprint=fingerprint, settings=event.settings, extras=extras
        )


def take_byes_ahead(source: read.FileDivision) -> list[tuple[int, int]]:
    """Take out the byes of rounds that are yet to be paired, and return the round and player of those promised.

    Someone who has withdrawn gets theirs again as each round is published.
    """
    promised = []
    for round_ in range(source.rounds, 0, -1):
        entries = {index: one.entries[round_] for index, one in enumerate(source.people) if round_ in one.entries}
        playing = {index for index, one in enumerate(source.people) if one.off is None}
        present = {index: entries[index] for index in playing & entries.keys()}
        if len(present) == len(playing) or any(entry.opponent for entry in entries.values()):
            break
        if not all(entry.score and entry.half_wins for entry in present.values()):
            break
        promised += [(round_, index) for index in present]
        for index in entries:
            del source.people[index].entries[round_]
    return promised


def store_entrants(division: Division, source: read.FileDivision, players: Mapping[str, UUID]) -> list[Entrant]:
    entrants: dict[UUID, Entrant] = {}
    for number, (name, person) in enumerate(zip(names_of(source.people), source.people, strict=True), 1):
        if (player := players[name_key(name)]) in entrants:
            raise BadInput("entered_twice", _("%(name)s is entered already.") % {"name": name})
        off = person.off or 0
        entrants[player] = Entrant(
            division=division,
            player_id=player,
            seed_rating=person.rating,
            number=number,
            is_withdrawn=person.off is not None,
            missed_as=Entrant.Missed.BYE if off > 0 else Entrant.Missed.FORFEIT if off else Entrant.Missed.DID_NOT_PLAY,
            team=one_line(person.team),
        )
    return Entrant.objects.bulk_create(entrants.values())


def store_rounds(division: Division, source: read.FileDivision, planned: int) -> dict[int, int]:
    """Return each round's id by its number."""
    paired, now = source.rounds, timezone.now()
    states = dict.fromkeys(range(1, paired + 1), Round.State.CLOSED)
    states |= {game.round: Round.State.PUBLISHED for game in source.meetings() if not game.scores}
    rounds = Round.objects.bulk_create(
        Round(
            division=division,
            number=number,
            name=one_line(source.round_names.get(number, ""), 60),
            method="manual" if number in states else "swiss",
            state=states.get(number, Round.State.PLANNED),
            published_at=now if number in states else None,
        )
        for number in range(1, max(paired, planned) + 1)
    )
    return {round_.number: round_.pk for round_ in rounds}


def tables_for(meetings: Sequence[read.Meeting]) -> list[int]:
    """The file's tables in each round where they are all different, and otherwise from 1."""
    by_round: dict[int, list[int]] = {}
    for game in meetings:
        by_round.setdefault(game.round, []).append(game.table)
    return [
        table
        for tables in by_round.values()
        for table in (
            tables
            if len({table for table in tables if 0 < table < 10_000}) == len(tables)
            else range(1, len(tables) + 1)
        )
    ]


def store_games(
    tournament: Tournament,
    source: read.FileDivision,
    entrants: list[Entrant],
    rounds: dict[int, int],
    author: int | None,
) -> None:
    meetings = sorted(source.meetings(), key=lambda game: game.round)
    sides = [(entrants[game.first - 1], entrants[game.second - 1]) for game in meetings]
    facts: dict[str, Any] = {
        "rules": tournament.rules,
        "played_on": tournament.starts_on,
        "host": HOST,
        "is_public": False,
    }
    waiting = [
        (one.player_id, two.player_id) for game, (one, two) in zip(meetings, sides, strict=True) if not game.scores
    ]
    still_on = iter(seat_games(waiting, club=tournament.club, **facts) if waiting else ())
    played = [
        (Game(club=tournament.club, **facts), game, (one.player_id, two.player_id))
        for game, (one, two) in zip(meetings, sides, strict=True)
        if game.scores
    ]
    store_played(played, author)
    finished = (stored for stored, _game, _players in played)
    pairings = [
        (rounds[game.round], table, pair[0].pk, pair[1].pk, next(finished if game.scores else still_on).pk)
        for game, pair, table in zip(meetings, sides, tables_for(meetings), strict=True)
    ]
    insert_like(Pairing(), ("round_id", "table", "first_id", "second_id", "game_id"), pairings)


def kind_of(entry: read.FileRound) -> Unplayed.Kind:
    if not entry.half_wins:
        return Unplayed.Kind.FORFEIT_LOSS
    if entry.half_wins == 1:
        return Unplayed.Kind.DRAWN
    return Unplayed.Kind.FORFEIT_WIN if entry.is_forfeit else Unplayed.Kind.BYE


def store_byes(source: read.FileDivision, entrants: list[Entrant], rounds: dict[int, int]) -> None:
    """A bye with neither a win nor any spread is a round that the player did not play."""
    people = list(zip(entrants, source.people, strict=True))
    Unplayed.objects.bulk_create(
        Unplayed(
            round_id=rounds[number],
            entrant=entrant,
            kind=kind_of(entry),
            half_wins=entry.half_wins,
            spread=entry.score or 0,
        )
        for entrant, person in people
        for number, entry in person.entries.items()
        if not entry.opponent and (entry.half_wins or entry.score)
    )
    Penalty.objects.bulk_create(
        Penalty(entrant=entrant, round=number, spread=spread, reason="tsh")
        for entrant, person in people
        for number, spread in person.penalties.items()
    )
