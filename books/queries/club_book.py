"""A book set against the club's games: what it would add, and what the director must decide."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.utils.formats import date_format

from books.entries import digest_of_book_name, entries_in, looks_like_a_book
from books.queries.held import HeldGame, games_in, given_by_imports, held_games, stamps_of
from books.queries.recognising import SCORES, Recogniser, Sameness
from clubs.matching import Matches
from clubs.models import Club
from games.models import Seat
from games.scores import scoreline
from nights.models import Attendance
from text.names import name_key
from tournaments.files.night_store import EventAsKnown
from tournaments.files.services.importing import settled_by
from tournaments.formats.events import FileEvent, FileHighlights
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
        """A book corrects only the scores of a night's game."""
        may_correct = self.topic == SCORES and all(same.held.is_at_a_night for same in self.games)
        return [AS_CLUB, *[AS_FILE] * may_correct, ANOTHER]


class Renoting(NamedTuple):
    before: FileHighlights | None
    after: FileHighlights | None


class CardChange(NamedTuple):
    before: FileHighlights
    after: FileHighlights


def memory_key(same: Sameness) -> str:
    return f"{same.ours.digest}:{same.held.pk}"


class ClubBook:
    def __init__(self, club: Club, events: Sequence[FileEvent], matches: Matches) -> None:
        self.club, self.events, self.matches, self.entries = club, events, matches, entries_in(events)
        days = [game.day for game in self.entries.games if game.day != date.min] or [club.today()]
        self.stamps = stamps_of(games_in(club).filter(played_on__range=(days[0], days[-1])))
        held = held_games(club, days[0] - AROUND, days[-1] + AROUND)
        earlier = settled_by(club)
        erased = set(map(str, club.memberships.filter(is_erased=True).values_list("player", flat=True)))
        found = Recogniser(self.entries.games, held, matches, earlier, erased).recognise()
        self.known, self.new, self.corrections = found.known, found.new, list[Sameness]()
        dates = set(days)
        self.gone = [game for game in found.unmatched if game.is_imported and game.scores and game.day in dates]
        self.doubts: list[OpenQuestion] = []
        for topic, games in found.doubtful.items():
            self.known += [same for same in games if memory_key(same) in earlier]
            self.doubts += doubts_about(topic, [same for same in games if memory_key(same) not in earlier])

    def settle(self, answers: Mapping[str, str], names_chosen: Collection[str]) -> dict[str, str] | None:
        if any(answers.get(doubt.key) not in doubt.answers for doubt in self.doubts):
            return None
        by_answer: dict[str, list[Sameness]] = defaultdict(list)
        for doubt in self.doubts:
            by_answer[answers[doubt.key]] += doubt.games
        new = {*self.new, *(same.ours for same in by_answer[ANOTHER])}
        self.new = [game for game in self.entries.games if game in new]
        self.known += by_answer[AS_CLUB] + by_answer[AS_FILE]
        self.corrections, self.doubts = by_answer[AS_FILE], []
        names = dict.fromkeys(map(digest_of_book_name, {*self.new_names, *names_chosen}), "settled")
        return names | dict.fromkeys(map(memory_key, by_answer[AS_CLUB]), AS_CLUB)

    @property
    def new_names(self) -> set[str]:
        sat_out = (key for day in {game.day for game in self.new} for key in self.entries.sat_out.get(day, ()))
        return {*sat_out, *(key for game in self.new for key in game.keys)}

    def new_highlights(self) -> dict[date, dict[int, Renoting]]:
        """By the day of the club's night, then by seat: where it has none, or has just what an import gave it."""
        found: dict[date, dict[int, Renoting]] = defaultdict(dict)
        given, corrected = given_by_imports(self.club) if self.known else {}, set(self.corrections)
        for same in (same for same in self.known if same.held.is_at_a_night):
            written = same.ours.meeting.highlights
            for side, (own, other) in enumerate((written, written[::-1])):
                seat, present = same.held.seats[same.seat_of(side)], same.held.highlights[same.seat_of(side)]
                # An empty cell erases nothing, unless the row was wrong, or the figures have moved to the other side.
                has_moved = other == present != same.held.highlights[same.seat_of(1 - side)]
                is_cleared = other and (same in corrected or has_moved)
                new = own.over(present) if own and not is_cleared else own
                if new != present and (own or is_cleared) and present in (None, given.get(seat)):
                    found[same.held.day][seat] = Renoting(present, new)
        return found

    def new_cards(self, players: Mapping[str, UUID]) -> dict[date, dict[int, CardChange]]:
        """By day, then by attendance. Only a book gives a whole night's figures, so they follow its corrections."""
        cards = {
            (day, players[key]): card
            for day, own in self.entries.cards.items()
            for key, card in own.items()
            if key in players
        }
        came = Attendance.objects.filter(night__club=self.club, night__played_on__in={day for day, _player in cards})
        found: dict[date, dict[int, CardChange]] = defaultdict(dict)
        for pk, day, player, *figures in came.values_list("pk", "night__played_on", "player", *FileHighlights._fields):
            present = FileHighlights(*figures)
            if (new := cards.get((day, player), present).over(present)) != present:
                found[day][pk] = CardChange(present, new)
        return found

    @cached_property
    def counts_by_event(self) -> Counter[tuple[int, str]]:
        counts = Counter((game.event, "all") for game in self.entries.games)
        return counts + Counter((one.ours.event, "night" if one.held.is_at_a_night else "other") for one in self.known)

    def as_known(self, event: FileEvent) -> EventAsKnown:
        every, at_nights, elsewhere = (self.counts_by_event[id(event), kind] for kind in ("all", "night", "other"))
        return EventAsKnown(at_nights, elsewhere, every - at_nights - elsewhere)

    def outline(self) -> BookOutline:
        nights = self.club.nights.values_list("played_on", flat=True)
        days = {game.day for game in self.new}
        games_by_year = Counter(game.day.year for game in self.new if game.day != date.min)
        dates_by_year = Counter(day.year for day in days)
        cards = self.new_cards({key: UUID(pk) for key, pk in self.matches.sure.items()})
        is_few = len(self.new) <= MOST_LISTED and date.min not in days
        return {
            "is_likely": looks_like_a_book(self.events, club_has_nights=bool(nights)),
            "new_nights": len(days - set(nights)),
            "new_games": len(self.new),
            "new_members": len(self.new_names - self.matches.sure.keys() - set(map(name_key, self.matches.near))),
            "last_day": max(days).isoformat() if days else None,
            "known_games": len(self.known),
            "known_elsewhere": sum(not same.held.is_at_a_night for same in self.known),
            "new_highlights": sum(map(len, self.new_highlights().values())) + sum(map(len, cards.values())),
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


def doubts_about(topic: str, games: list[Sameness]) -> list[OpenQuestion]:
    """The games of a night that has another date, or another player, are one question. So are very many of one kind."""
    groups: dict[object, list[Sameness]] = defaultdict(list)
    for same in games:
        groups[same if topic == SCORES else (same.ours.day, same.held.day)].append(same)
    return (
        [OpenQuestion(topic, games)]
        if len(groups) > MOST_ASKED_APART
        else [OpenQuestion(topic, one) for one in groups.values()]
    )
