"""What only tournaments know for a player's page: placings, byes, and the rating that an event is heading for."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple, cast
from uuid import UUID

from django.core.cache import cache
from django.db.models import Max

from clubs.models import Player, Viewer
from games.models import Game, Result
from ratings.events import EventFacts
from ratings.queries.estimates import Estimate, estimate_ratings
from tournaments.models import Division, Pairing, Tournament, Trait, Unplayed
from tournaments.snapshot import StoredDivisions
from tournaments.standings.places import Standing, standings
from tournaments.standings.scorecards import Scorecard, cards_of

KEPT_SECONDS, ESTIMATE_SECONDS = 24 * 3600, 60


class Placing(NamedTuple):
    half_wins: int
    half_losses: int
    spread: int
    rank: int
    byes: int
    has_played: bool


def placings(divisions: Collection[Division]) -> dict[UUID, dict[str, Placing]]:
    """Every entrant's line of the standings, in the same few queries however many divisions there are."""
    rows = StoredDivisions(divisions)
    fields = {division.pk: cards_of(rows, division) for division in divisions}

    def placing(row: Standing, card: Scorecard) -> Placing:
        byes = sum(line.kind == Unplayed.Kind.BYE for line in card.lines)
        return Placing(
            row.half_wins, row.half_losses, row.spread, row.rank, byes, any(line.opponent for line in card.lines)
        )

    return {
        division: {row.entrant.player_id.hex: placing(row, cards[row.entrant.pk]) for row in standings(cards)}
        for division, cards in fields.items()
    }


def kept_placings(divisions: Iterable[Division], player: Player | None = None) -> dict[Division, dict[str, Placing]]:
    """From memory where that can be. Placings that lack `player` are from before a merge, and are read again."""
    # Every change to a tournament raises its version, so a kept placing is never stale.
    keyed = {f"placings:{division.pk}:{division.tournament.version}": division for division in divisions}
    kept = {key: field for key, field in cache.get_many(keyed).items() if not player or player.pk.hex in field}
    if missing := {division.pk: key for key, division in keyed.items() if key not in kept}:
        found = placings([keyed[key] for key in missing.values()])
        fresh = {key: found.get(division, {}) for division, key in missing.items()}
        cache.set_many(fresh, KEPT_SECONDS)
        kept.update(fresh)
    return {division: kept[key] for key, division in keyed.items()}


def late_corrections(player: Player, tournaments: Collection[Tournament]) -> dict[UUID, datetime]:
    """By tournament, when the player's results last changed, if that was after it was first finished."""
    revised = Result.objects.filter(game__seats__player=player, revision__gt=1).order_by()
    latest = dict(revised.values_list("game__pairing__round__division__tournament").annotate(Max("at")))
    return {
        tournament.pk: latest[tournament.pk]
        for tournament in tournaments
        if tournament.pk in latest and latest[tournament.pk] > (tournament.first_finished_at or tournament.finished_at)
    }


def finished_events(player: Player, viewer: Viewer) -> list[EventFacts]:
    finished = Tournament.objects.having(Trait.REAL).visible_to(viewer).exclude(finished_at=None)
    entered = Division.objects.filter(entrants__player=player, tournament__in=finished).select_related("tournament")
    kept = kept_placings(entered, player)
    events, corrected = [], late_corrections(player, [division.tournament for division in entered])
    for division in entered:
        event, field, own = division.tournament, kept[division], kept[division][player.pk.hex]
        named = (division.rated_as, event.name, event.get_absolute_url(), event.starts_on)
        events.append(
            EventFacts(
                *named,
                own.half_wins,
                own.half_losses,
                own.spread,
                division.name,
                own.rank,
                len(field),
                own.byes,
                corrected.get(event.pk),
                has_rated_games=event.is_rated and Trait.FIXTURES in event.traits,
            )
        )
    return [*events, *rated_fixtures(player, viewer)]


def rated_fixtures(player: Player, viewer: Viewer) -> Iterator[EventFacts]:
    """A league's games are rated as they are played, so these include those of a season that is still going on."""
    leagues = Tournament.objects.having(Trait.FIXTURES).visible_to(viewer)
    theirs = Pairing.objects.filter(game__seats__player=player, game__period_game__isnull=False)
    fixtures = theirs.filter(round__division__tournament__in=leagues).defer("round__paired_from")
    related = fixtures.select_related("round__division__tournament", "game").prefetch_related("game__seats__player")
    for fixture in related:
        league, game = fixture.round.division.tournament, cast(Game, fixture.game)
        own, other = sorted(game.seats.all(), key=lambda seat: seat.player_id != player.pk)
        half_wins, spread = 1 + (other.place or 0) - (own.place or 0), (own.score or 0) - (other.score or 0)
        named = (league.subject_of_fixture(game.pk), league.name, league.get_absolute_url(), game.played_on)
        yield EventFacts(
            *named, half_wins, 2 - half_wins, spread, opponent=other.player.name, scores=f"{own.score}–{other.score}"
        )


def estimates(division: Division) -> dict[UUID, Estimate]:
    """The ratings if the tournament ended now. Empty if it is unrated, or is rated on the site that lent it."""
    event = division.tournament
    if not event.is_rated or event.web_address or Trait.FIXTURES in event.traits:  # Fixtures are rated already.
        return {}
    games = Game.objects.filter(pairing__round__division=division, pairing__is_forfeited=False)
    key = f"estimates:{division.pk}:{event.version}"
    if (found := cache.get(key)) is None:
        about = {"subject": division.rated_as, "played_on": event.starts_on, "pool": division.rating_pool}
        found = estimate_ratings(event.club, games, round_="pairing__round__number", **about)  # type: ignore[arg-type]
        cache.set(key, found, ESTIMATE_SECONDS)
    return dict(found)
