"""A night as it stands."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Prefetch, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club, Player
from games.hosts import Setting
from games.models import Claim, Game, Seat
from games.scores import scoreline
from games.services.claims import by_outcome, is_dispute
from nights.models import Attendance, Night, NightGame
from nights.suggesting import Attendee, suggest
from ratings.queries.current import current_ratings

RECENT_NIGHTS = 12
SMALL_HOURS = timedelta(hours=6)  # Until then, last evening's night is still tonight.


def date_of_tonight(club: Club) -> date:
    today, evening = club.today(), (timezone.localtime(timezone=club.zone) - SMALL_HOURS).date()
    if evening == today:
        return today
    lately = club.nights.filter(played_on__range=(evening, today), is_imported=False)
    return lately.values_list("played_on", flat=True).first() or today


@dataclass(frozen=True, slots=True)
class NightResult:
    game: Game
    table: int | None
    seats: list[Seat]
    claims: list[Claim]
    oddity: str = ""  # Why the director should look at it, in words.

    @property
    def has_result(self) -> bool:
        return self.seats[0].place is not None

    @property
    def names(self) -> str:
        return " – ".join(seat.player.name for seat in self.seats)

    @property
    def full_names(self) -> str:
        """For the club's own staff."""
        return " – ".join(seat.full_name for seat in self.seats)

    @property
    def best_first(self) -> list[Seat]:
        return sorted(self.seats, key=lambda seat: seat.place or 0)

    @property
    def scoreline(self) -> str:
        return scoreline([seat.player.name for seat in self.best_first], [seat.score for seat in self.best_first])

    @property
    def full_scoreline(self) -> str:
        return scoreline([seat.full_name for seat in self.best_first], [seat.score for seat in self.best_first])

    @property
    def open_claims(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.is_open]

    @property
    def versions(self) -> list[Claim]:
        """One of each set of open claims that agree."""
        return [agreeing[0] for agreeing in by_outcome(self.open_claims)]

    @property
    def is_dispute(self) -> bool:
        return is_dispute(self.open_claims, self.has_result)


def games_of(night: Night) -> list[NightResult]:
    seats = Seat.objects.select_related("player", "highlights")
    rows = night.games.select_related("game__club").prefetch_related(Prefetch("game__seats", seats), "game__claims")
    return [
        NightResult(
            row.game, row.table, list(row.game.seats.all()), list(row.game.claims.all()), row.get_oddity_display()
        )
        for row in rows
    ]


def setting_of_game(game: Game) -> Setting | None:
    if (row := NightGame.objects.filter(game=game).select_related("night").first()) is None:
        return None
    night = row.night
    return Setting(_("Club night"), night.get_absolute_url(), table=row.table, is_closed=night.closed_at is not None)


def unfinished(night: Night) -> list[NightResult]:
    return [game for game in games_of(night) if not game.has_result]


@dataclass(slots=True)
class Present:
    attendance: Attendance
    half_wins: int = 0
    half_losses: int = 0
    spread: int = 0
    firsts: int = 0
    games: int = 0
    opponents: list[UUID] = field(default_factory=list)
    is_playing: bool = False

    @property
    def is_waiting(self) -> bool:
        return not self.is_playing and self.attendance.state == Attendance.State.WAITING


def people_of(night: Night, games: list[NightResult]) -> list[Present]:
    """Tonight's records, best first. Only games for two have wins and spread."""
    people = {attendee.player_id: Present(attendee) for attendee in night.attendance.select_related("player")}
    for played in games:
        for seat in played.seats:
            own, others = people[seat.player_id], [other for other in played.seats if other is not seat]
            own.games += 1
            own.firsts += seat.position == played.game.first_seat
            own.opponents += [other.player_id for other in others]
            own.is_playing |= not played.has_result
            if played.has_result and len(others) == 1:
                halves = 1 + (others[0].place or 0) - (seat.place or 0)
                own.half_wins += halves
                own.half_losses += 2 - halves
                own.spread += (seat.score or 0) - (others[0].score or 0)
    return sorted(
        people.values(), key=lambda person: (-person.half_wins, -person.spread, person.attendance.player.sort_key)
    )


def suggestions(night: Night, people: list[Present]) -> dict[str, Any]:
    waiting = sorted(
        (person for person in people if person.is_waiting), key=lambda person: person.attendance.free_since
    )
    by_player = {person.attendance.player_id: person.attendance for person in people}
    ratings = current_ratings(night.club, by_player, night.pool)
    earlier = Attendance.objects.filter(night__club=night.club, sat_out__gt=0).exclude(night=night)
    sat_out = dict(earlier.order_by().values_list("player").annotate(Sum("sat_out")))
    persons = [
        Attendee(
            id=player.attendance.pk,
            rating=ratings.get(player.attendance.player_id),
            half_wins=player.half_wins,
            spread=player.spread,
            games=player.games,
            firsts=player.firsts,
            opponents=tuple(by_player[other].pk for other in player.opponents),
            is_newcomer=player.attendance.is_newcomer,
            word_list=player.attendance.word_list,
            sat_out=player.attendance.sat_out,
            sat_out_before=sat_out.get(player.attendance.player_id, 0),
        )
        for player in waiting
    ]
    found = suggest(
        persons,
        by_record=night.style == Night.Style.RECORD,
        by_draw=night.first_game == Night.FirstGame.DRAW,
        threes=night.odd_one == Night.OddOne.THREE,
        more_to_come=any(person.is_playing and not person.attendance.is_last_game for person in people),
        seed=str(night.pk),
    )
    by_id = {person.pk: person for person in by_player.values()}
    is_by_rating = night.first_game == Night.FirstGame.RATING and bool(ratings)
    return {
        "unrated": [by_id[one.id] for one in persons if is_by_rating and one.rating is None and not one.games],
        "suggested": [[by_id[pk] for pk in table] for table in found.tables],
        "sits_out": by_id.get(found.sits_out or 0),
    }


def not_here(night: Night) -> list[Player]:
    """Members who have not been ticked off, regulars first."""
    recent = list(night.club.nights.values_list("pk", flat=True)[:RECENT_NIGHTS])
    members = Player.objects.present_members_of(night.club).exclude(attendance__night=night)
    came = Counter(Attendance.objects.filter(night__in=recent).values_list("player", flat=True))
    return sorted(members, key=lambda member: (-came[member.pk], member.sort_key))
