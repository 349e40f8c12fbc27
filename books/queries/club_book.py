"""A book set against the club's games: what it would add, and what the director must decide."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count
from django.utils.formats import date_format

from books.entries import BookGame, digest_of_book_name, entries_in, looks_like_a_book
from books.queries.held import HeldGame, games_in, held_games, stamps_of
from books.queries.recognising import NO_RESULT, PLAYER, SCORES, Recogniser, Recognition, Sameness, players_by_name
from books.queries.renoting import cards_renoted, latest_of, seats_kept, seats_renoted
from clubs.matching import Matches
from clubs.models import Club
from games.models import Seat
from games.scores import scoreline
from text.names import name_key
from tournaments.files.night_store import EventAsKnown
from tournaments.files.services.importing import settled_by
from tournaments.formats.events import FileEvent
from tournaments.lists.kept import BookOutline, GameInDoubt

AS_CLUB, AS_FILE, ANOTHER = "club", "file", "another"
MOST_LISTED, MOST_ASKED_APART, MOST_QUOTED = 40, 10, 3
AROUND = timedelta(370)  # A night may have been moved since it was imported, even to another year.


class OpenQuestion(NamedTuple):
    topic: str
    games: list[Sameness]

    @property
    def key(self) -> str:
        return hashlib.sha256(" ".join(map(memory_key, self.games)).encode()).hexdigest()[:16]

    @property
    def answers(self) -> list[str]:
        """A book corrects only a night's game, and moves only one that a book gave."""
        if self.topic == NO_RESULT:  # The club has no version to keep.
            return [AS_FILE, ANOTHER]
        held = [same.held for same in self.games]
        may_correct = all(game.is_at_a_night and (game.is_imported or self.topic in (SCORES, PLAYER)) for game in held)
        return [AS_CLUB, *[AS_FILE] * may_correct, ANOTHER]


def memory_key(same: Sameness) -> str:
    """An answer is forgotten once a book has corrected the club's game."""
    return f"{same.ours.digest}:{same.held.pk}:{same.held.corrections}"


class ClubBook:
    def __init__(self, club: Club, events: Sequence[FileEvent], matches: Matches) -> None:
        self.club, self.events, self.matches, self.entries = club, events, matches, entries_in(events)
        days = [game.day for game in self.entries.games if game.day != date.min] or [club.today()]
        span = days[0] - AROUND, days[-1] + AROUND
        self.stamps = stamps_of(games_in(club).filter(played_on__range=span))
        held = held_games(club, *span)
        earlier = settled_by(club)
        erased = set(map(str, club.memberships.filter(is_erased=True).values_list("player", flat=True)))
        found = Recogniser(self.entries.games, held, matches, earlier, erased).recognise()
        self.known, self.new = found.known, found.new
        self.rejected: set[BookGame] = set()  # The club keeps its own version of these, with its own highlights.
        self.corrections: list[Sameness] = []  # These are to take the book's scores.
        self.moves: list[Sameness] = []  # These are to take its date and players.
        self.gone = gone_from_the_book(found, days)
        self.doubts: list[OpenQuestion] = []
        for topic, games in found.doubtful.items():
            self.keep_the_clubs([same for same in games if memory_key(same) in earlier])
            self.doubts += doubts_about(topic, [same for same in games if memory_key(same) not in earlier], matches)

    def keep_the_clubs(self, games: list[Sameness]) -> None:
        self.known += games
        self.rejected.update(same.ours for same in games)

    @property
    def accepted(self) -> list[Sameness]:
        return [same for same in self.known if same.ours not in self.rejected]

    def settle(self, answers: Mapping[str, str], names_chosen: Collection[str]) -> dict[str, str] | None:
        if any(answers.get(doubt.key) not in doubt.answers for doubt in self.doubts):
            return None
        by_answer: dict[str, list[Sameness]] = defaultdict(list)
        for doubt in self.doubts:
            by_answer[answers[doubt.key]] += doubt.games
        new = {*self.new, *(same.ours for same in by_answer[ANOTHER])}
        self.new = [game for game in self.entries.games if game in new]
        self.keep_the_clubs(by_answer[AS_CLUB])
        self.known += by_answer[AS_FILE]
        taken = [doubt for doubt in self.doubts if answers[doubt.key] == AS_FILE]
        self.corrections = [same for same in by_answer[AS_FILE] if same.has_other_scores]
        self.moves = [same for doubt in taken if doubt.topic not in (SCORES, NO_RESULT) for same in doubt.games]
        self.doubts = []
        names = dict.fromkeys(map(digest_of_book_name, {*self.new_names, *names_chosen}), "settled")
        return names | dict.fromkeys(map(memory_key, by_answer[AS_CLUB]), AS_CLUB)

    @property
    def new_names(self) -> set[str]:
        sat_out = (key for day in {game.day for game in self.new} for key in self.entries.sat_out.get(day, ()))
        return {
            *sat_out,
            *(key for game in self.new for key in game.keys),
            *(key for same in self.moves for key in same.ours.keys),
        }

    def nights_to_redate(self) -> dict[date, date]:
        """The new date of each night whose games are all to move to one date that has no night."""
        moving = Counter((same.held.day, same.ours.day) for same in self.moves)
        sizes = dict(self.club.nights.values_list("played_on").annotate(Count("games"))) if moving else {}
        whole = {new: old for (old, new), count in moving.items() if count == sizes.get(old) and new not in sizes}
        return {old: new for new, old in whole.items()}

    def follow_night(self, old: date, new: date) -> None:
        """Take note that a night has been given its new date, so that its games need not move."""

        def followed(same: Sameness) -> Sameness:
            is_there = same.held.day == old and same.held.is_at_a_night
            return same._replace(held=replace(same.held, day=new)) if is_there else same

        self.moves = [same for same in self.moves if same.held.day != old]
        self.known, self.corrections = list(map(followed, self.known)), list(map(followed, self.corrections))
        there = stamps_of(games_in(self.club).filter(played_on__in=(old, new)))
        self.stamps |= {day: there[day] & (self.stamps[old] | self.stamps[new]) for day in (old, new)}

    def knows_as(self, name: str, member: str) -> bool:
        return member in players_by_name(self.known)[name_key(name)]

    @cached_property
    def counts_by_event(self) -> Counter[tuple[int, str]]:
        counts = Counter((game.event, "all") for game in self.entries.games)
        return counts + Counter((one.ours.event, "night" if one.held.is_at_a_night else "other") for one in self.known)

    def as_known(self, event: FileEvent) -> EventAsKnown:
        every, at_nights, elsewhere = (self.counts_by_event[id(event), kind] for kind in ("all", "night", "other"))
        return EventAsKnown(at_nights, elsewhere, every - at_nights - elsewhere)

    def outline(self, listed: Collection[str]) -> BookOutline:
        nights = self.club.nights.values_list("played_on", flat=True)
        days = {game.day for game in self.new}
        games_by_year = Counter(game.day.year for game in self.new if game.day != date.min)
        dates_by_year = Counter(day.year for day in days)
        members = {key: UUID(pk) for key, pk in self.matches.sure.items()}
        in_doubt = [same for doubt in self.doubts for same in doubt.games]
        renoted = [*seats_renoted(self.club, self.accepted), *cards_renoted(self.club, self.entries, members)]
        kept = seats_kept(self.club, self.accepted + in_doubt)
        named = {*self.new_names, *listed, *(key for same in in_doubt for key in same.ours.keys)}
        is_few = len(self.new) <= MOST_LISTED and date.min not in days
        return {
            "is_likely": looks_like_a_book(self.events, club_has_nights=bool(nights)),
            "new_nights": len(days - set(nights)),
            "new_games": len(self.new),
            "new_members": len(named - self.matches.sure.keys() - set(map(name_key, self.matches.near))),
            "last_day": max(map(date.isoformat, days | {same.ours.day for same in in_doubt}), default=None),
            "known_games": len(self.known),
            "known_elsewhere": sum(not same.held.is_at_a_night for same in self.known),
            "new_highlights": len(renoted),
            "renoted": list(map(str, latest_of(renoted))),
            "not_renoted": [change.as_a_difference for change in latest_of(kept)],
            "unplayed": self.entries.unplayed,
            "years": [(year, dates_by_year[year], games) for year, games in games_by_year.items()],
            "listed": [(date_format(game.day), str(game)) for game in self.new if is_few],
            "doubts": list(map(self.quoted, self.doubts)),
            "gone_games": len(self.gone),
            "gone": [self.as_held(game) for game in self.gone[:MOST_ASKED_APART]],
        }

    def as_held(self, game: HeldGame, *, is_turned: bool = False) -> str:
        seats = list(Seat.objects.filter(game=game.pk).select_related("game__club", "player"))
        seats = seats[::-1] if is_turned else seats
        line = scoreline([seat.full_name for seat in seats], [seat.score for seat in seats])
        return f"{date_format(game.day)}, {line}"

    def quoted(self, doubt: OpenQuestion) -> GameInDoubt:
        games = doubt.games[:MOST_QUOTED]
        return {
            "key": doubt.key,
            "topic": doubt.topic,
            "in_file": [f"{date_format(same.ours.day)}, {same.ours}" for same in games],
            "in_club": [self.as_held(same.held, is_turned=same.is_turned) for same in games],
            "count": len(doubt.games),
            "answers": doubt.answers,
        }


def gone_from_the_book(found: Recognition, days: Sequence[date]) -> list[HeldGame]:
    """Earlier books' games within this one's dates that it lacks. `days` are in order.

    If it lacks most of them it is another book, such as that of another weekday. Then only its own dates count.
    """
    imported = (game for game in found.unmatched if game.is_imported and game.scores)
    lacking, dates = [game for game in imported if days[0] <= game.day <= days[-1]], set(days)
    return lacking if len(lacking) <= len(found.known) else [game for game in lacking if game.day in dates]


def doubts_about(topic: str, games: list[Sameness], matches: Matches) -> list[OpenQuestion]:
    """The games of a night that has another date, or another player, are one question. So are very many of one kind."""
    groups: dict[object, list[Sameness]] = defaultdict(list)
    for same in games:
        groups[same if same.has_other_scores else (same.ours.day, same.held.day, *same.others(matches))].append(same)
    return (
        [OpenQuestion(topic, games)]
        if len(groups) > MOST_ASKED_APART
        else [OpenQuestion(topic, one) for one in groups.values()]
    )
