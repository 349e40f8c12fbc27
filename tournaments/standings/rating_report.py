"""The rating report: each player's change of rating, with its evidence."""

from functools import cache
from typing import NamedTuple
from uuid import UUID

from ratings.models import RatingChange
from ratings.queries.current import expected_wins_against, period_changes, pool_of
from ratings.queries.summaries import RatingSummary, summaries
from tournaments.models import Division, Entrant, Tournament, Trait
from tournaments.snapshot import Snapshot
from tournaments.standings.places import standings
from tournaments.standings.scorecards import PLAYED, cards_of


class RatedEntrant(NamedTuple):
    entrant: Entrant
    before: int | None
    change: RatingChange | None
    half_wins: int  # In games that were played.
    expected_wins: float | None
    why: str


def rating_report(tournament: Tournament) -> list[tuple[Division, list[RatedEntrant]]]:
    """Once the event is rated, expected wins are those that the rating used. Until then they come from the seeds."""
    changes = rating_changes(tournament)
    summaries_of = cache(summaries)
    report, snapshot = [], Snapshot(tournament)
    for division in snapshot.divisions:
        pool = pool_of(tournament.club, division.rating_pool)
        cards = cards_of(snapshot, division)
        before = {
            pk: (changes[card.entrant.player_id].before if card.entrant.player_id in changes else None)
            or card.entrant.seed_rating
            for pk, card in cards.items()
        }
        rows = []
        for standing in standings(cards):
            entrant = standing.entrant
            games = [line for line in cards[entrant.pk].lines if line.kind == PLAYED]
            own = before[entrant.pk]
            summary = summaries_of(division.rated_as).get(entrant.player_id)
            if own and not summary:
                theirs = [before[line.opponent or 0] for line in games]
                summary = RatingSummary(expected_wins_against(own, theirs, pool), "")
            half_wins = sum(line.half_wins for line in games)
            expected, why = summary or (None, "")
            rows.append(RatedEntrant(entrant, own, changes.get(entrant.player_id), half_wins, expected, why))
        report.append((division, rows))
    return report


def rating_changes(tournament: Tournament) -> dict[UUID, RatingChange]:
    """What the event did to each player's rating, in their division's pool."""
    if Trait.FIXTURES in tournament.traits:
        return season_changes(tournament)
    subjects = {division.rated_as for division in tournament.divisions.all()}
    return {player: change for subject in subjects for player, change in period_changes(subject).items()}


def season_changes(league: Tournament) -> dict[UUID, RatingChange]:
    """Each player's rating before their first fixture and after their last, whatever came between them."""
    seasons: dict[UUID, RatingChange] = {}
    fixtures = RatingChange.objects.filter(period__subject__startswith=league.subject_of_fixture())
    for change in fixtures.filter(period__club=league.club_id):
        if earlier := seasons.get(change.player_id):
            change.before = earlier.before
            change.games += earlier.games
        seasons[change.player_id] = change
    return seasons
