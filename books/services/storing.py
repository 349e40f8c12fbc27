"""Storing a book's new games as closed nights, a few weeks in each transaction."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from books.entries import BookGame
from books.models import ImportedGame, ImportedNight
from books.queries.club_book import ClubBook
from books.queries.held import games_in, highlights_by_night, stamps_of
from books.queries.recognising import Sameness
from books.queries.renoting import cards_renoted, seats_renoted
from books.services.highlights import swap_highlights
from books.services.moving import GamePlace, move_for_import, redate_for_import
from books.services.ordering import put_in_order
from books.services.undoing import sweep_nights
from clubs.locks import rely_on_members
from games.models import Game, Seat
from games.queries.rules import usual_rules
from games.services.games import freeze_rules
from games.services.results import Outcome, append_result, changing_game
from jobs.kinds import Attempt
from nights.models import Attendance, Night, NightGame
from nights.services.door import changing_night, changing_nights
from nights.services.rating import period_of_night
from nights.services.tables import HOST
from ratings.models import Period
from ratings.services.periods import rate_periods
from ratings.services.seeds import check_members
from tournaments.files.night_store import Book, GamesChanged
from tournaments.files.services.played_games import ending_of, insert_like, places_in, store_played
from tournaments.formats.events import FileHighlights
from tournaments.models import Import
from tournaments.snapshot import grouped
from web.refusals import BadInput
from web.taking_turns import taking_turns

NIGHTS_IN_A_WRITE, GAMES_IN_A_WRITE = 40, 1000


class NightWriter:
    def __init__(self, batch: Import, book: ClubBook, players: Mapping[str, UUID]) -> None:
        self.batch, self.club, self.book, self.players = batch, batch.club, book, players
        self.games: dict[date, list[BookGame]] = defaultdict(list)
        self.corrections: dict[date, list[Sameness]] = defaultdict(list)
        for game in (*book.new, *(same.ours for same in book.moves)):
            if players[game.keys[0]] == players[game.keys[1]]:
                raise BadInput("player_twice", _("One player is on both sides of %(game)s.") % {"game": game})
        for game in book.new:
            self.games[game.day].append(game)
        for same in book.corrections:
            self.corrections[same.held.day].append(same)
        self.highlights = grouped(seats_renoted(self.club, book.accepted), lambda change: change.day)
        self.cards = grouped(cards_renoted(self.club, book.entries, players), lambda change: change.day)
        self.ids = {same.ours: same.held.pk for same in book.known}  # The new games' are added as they are stored.
        self.days = sorted({*self.games, *self.corrections, *self.highlights, *self.cards})

    def shares(self) -> Iterator[list[date]]:
        share, games = list[date](), 0
        for day in self.days:
            share.append(day)
            games += len(self.games[day])
            if len(share) == NIGHTS_IN_A_WRITE or games >= GAMES_IN_A_WRITE or day == self.days[-1]:
                yield share
                share, games = [], 0

    def write(self, days: Sequence[date]) -> None:
        rely_on_members(self.club.pk)
        check_members(self.club, {player for day in days for player in self.who_came(day)})
        there = {night.played_on: night for night in self.club.nights.filter(played_on__in=days)}
        for day, night in there.items():
            with changing_night(self.batch.author, night, even_closed=True) as night:
                self.require_as_seen([day])
                self.add_to(night)
        with changing_nights(Night.objects.none()):
            self.require_as_seen(new_days := [day for day in days if day not in there])
            facts = {"rules": usual_rules(self.club), "is_rated": self.batch.choices["is_rated"], "is_imported": True}
            nights = Night.objects.bulk_create(
                Night(club=self.club, played_on=day, closed_at=timezone.now(), **facts) for day in new_days
            )
            self.add_people_and_games(nights)
            given = highlights_by_night(Seat.objects.filter(game__night_game__night__in=nights))
            ImportedNight.objects.bulk_create(
                ImportedNight(batch=self.batch, night=night, highlights=given[night.pk]) for night in nights
            )

    def require_as_seen(self, days: Sequence[date]) -> None:
        """Otherwise a game that a phone has just sent could be stored a second time."""
        stamps = stamps_of(games_in(self.club).filter(played_on__in=days))
        if any(stamps[day] != self.book.stamps[day] for day in days if self.games[day] or self.corrections[day]):
            raise GamesChanged

    def who_came(self, day: date) -> dict[UUID, str]:
        """With the key of each one's name."""
        sat_out = self.book.entries.sat_out[day] if self.games[day] else []
        return {self.players[key]: key for key in (*(key for game in self.games[day] for key in game.keys), *sat_out)}

    def add_people_and_games(self, nights: Sequence[Night]) -> None:
        here = set(Attendance.objects.filter(night__in=nights).values_list("night", "player"))
        Attendance.objects.bulk_create(
            Attendance(
                night=night,
                player_id=player,
                state=Attendance.State.GONE,
                is_imported=True,
                **(card._asdict() if (card := self.book.entries.cards[night.played_on].get(key)) else {}),
            )
            for night in nights
            for player, key in self.who_came(night.played_on).items()
            if (night.pk, player) not in here
        )
        rules = {name: freeze_rules(name, club=self.club) for name in {night.rules for night in nights}}
        hosts, played = [], []
        for night in nights:
            for game in self.games[night.played_on]:
                row = Game(club=self.club, rules=rules[night.rules], played_on=night.played_on, host=HOST)
                played.append((row, game.meeting, (self.players[game.keys[0]], self.players[game.keys[1]])))
                hosts.append(night.pk.hex)
        store_played(played, self.batch.author_id)
        games = [row.pk for row, _meeting, _players in played]
        self.ids |= zip((game for night in nights for game in self.games[night.played_on]), games, strict=True)
        insert_like(NightGame(), ("night_id", "game_id"), list(zip(hosts, games, strict=True)))
        insert_like(ImportedGame(batch=self.batch), ("game_id",), [(game,) for game in games])

    def add_to(self, night: Night) -> None:
        day, record = night.played_on, ImportedNight.objects.get_or_create(batch=self.batch, night=night)[0]
        self.add_people_and_games([night])
        record.corrections = [self.correct(same) for same in self.corrections[day]]
        seats = Seat.objects.filter(game__night_game__night=night)
        record.highlights = highlights_by_night(seats.filter(game__imported__batch=self.batch))[night.pk]
        for change in self.highlights[day]:
            # The night is locked only now, so a phone may have been first.
            if swap_highlights(change.row, change.before, change.after):
                record.highlights[str(change.row)] = list(change.after)
                record.replaced[str(change.row)] = change.before
        for card in self.cards[day]:
            night.attendance.filter(pk=card.row).update(**card.after._asdict())
        record.cards = [[card.row, card.before, card.after] for card in self.cards[day]]
        record.save()
        self.put_in_order(night, self.games[day])

    def put_in_order(self, night: Night, added: Sequence[BookGame]) -> None:
        if added:
            written = [self.ids[game] for game in self.book.entries.games if game.day == night.played_on]
            put_in_order(night, written, {self.ids[game] for game in added})

    def correct(self, same: Sameness) -> tuple[int, int]:
        meeting = same.ours.meeting.turned() if same.is_turned else same.ours.meeting
        outcome = Outcome(meeting.scores or (), places_in(meeting), ending_of(meeting))
        with changing_game(Game.objects.get(pk=same.held.pk)) as locked:
            result = append_result(locked, outcome, author=self.batch.author, reason=_("As in the imported file."))
        return same.held.pk, result.revision

    def move(self, same: Sameness) -> None:
        keys = same.ours.keys[::-1] if same.is_turned else same.ours.keys
        cards = self.book.entries.cards[same.ours.day]
        players = [self.players[key] for key in keys]
        rely_on_members(self.club.pk)
        check_members(self.club, players)
        place = GamePlace(same.ours.day, players, [cards.get(key, FileHighlights()) for key in keys])
        move_for_import(self.batch, same.held.pk, place)
        if place.day != same.held.day:
            with changing_nights(nights := self.club.nights.filter(played_on=place.day)):
                for night in nights:
                    self.put_in_order(night, [same.ours])


def store_nights(batch: Import, book: Book, players: Mapping[str, UUID], attempt: Attempt) -> None:
    assert isinstance(book, ClubBook)
    unswept = batch.club.imports.filter(Q(nights__isnull=False) | Q(moves__isnull=False), stage=Import.Stage.UNDONE)
    # The book was set against the club as it is without these, so they must be gone first.
    for undone in unswept.distinct().only("club"):
        sweep_nights(undone, attempt)
    for old, new in book.nights_to_redate().items():
        with taking_turns():
            attempt.report(0)
            if redate_for_import(batch, old, new):
                book.follow_night(old, new)
    writer = NightWriter(batch, book, players)
    for days in writer.shares():
        with taking_turns():
            attempt.report(writer.days.index(days[0]) / len(writer.days))
            writer.write(days)
    for same in book.moves:
        with taking_turns():
            attempt.report(1)
            writer.move(same)


def rate_new_nights(batch: Import, attempt: Attempt) -> None:
    """Nights are read afresh, as they may have been changed, or the import undone."""
    standing = Night.objects.filter(imports__batch=batch, imports__batch__stage=Import.Stage.DONE)
    due = standing.filter(is_rated=True, closed_at__isnull=False, pool=None).order_by("played_on")
    ids = list(due.values_list("pk", flat=True))
    for start in range(0, len(ids), NIGHTS_IN_A_WRITE):
        some = due.filter(pk__in=ids[start : start + NIGHTS_IN_A_WRITE])
        with taking_turns(), changing_nights(some):
            attempt.report(start / len(ids))
            nights = {night.subject: night for night in some}
            rated = set(Period.objects.filter(subject__in=nights, is_withdrawn=False).values_list("subject", flat=True))
            if periods := [period_of_night(night) for subject, night in nights.items() if subject not in rated]:
                rate_periods(club=batch.club, events=periods)
