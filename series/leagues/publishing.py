"""Publishing a season's fixtures. A division's are worked out in memory, and written at once."""

import itertools
from collections import Counter
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import User
from pairing.field import Draw, Situation
from pairing.limits import breaches
from pairing.methods import pair
from series.leagues.services import changing_league, has_started, method_of
from series.models import League
from tournaments.changes.door import log
from tournaments.models import Division, Pairing, Round
from tournaments.planning.queries.pairing_input import pairing_input
from tournaments.planning.reasons import sentences
from tournaments.planning.services.tables import free_tables
from tournaments.rounds.services.publishing import give_games, give_numbers
from tournaments.standings.teams import team_names
from web.refusals import Conflict
from web.taking_turns import taking_turns

MOST_IN_A_DIVISION = 32
# A transaction ends once it has written about this many, so that no result waits long for it.
GAMES_IN_A_WRITE = 300


def rounds_needed(league: League, division: Division) -> int:
    entrants, about = list(division.entrants.filter(is_withdrawn=False)), {"division": division.name}
    if len(entrants) < 2:
        raise Conflict("too_few_players", _("Division %(division)s needs at least two players.") % about)
    if len(entrants) > MOST_IN_A_DIVISION:
        detail = _("A league's division has at most %(most)d players. Split division %(division)s.")
        raise Conflict("division_full", detail % {**about, "most": MOST_IN_A_DIVISION})
    sides, size = len(entrants), 1
    if league.by_teams:
        teams = Counter(team_names(entrants).values())
        if "" in teams or len(teams) < 2 or len(set(teams.values())) > 1:
            detail = _("Division %(division)s needs two or more teams of one size, with everyone in a team.")
            raise Conflict("teams_needed", detail % about)
        sides, size = len(teams), max(teams.values())
    return (sides - 1 + sides % 2) * size * league.meetings


def start_league(*, actor: User, league: League) -> None:
    """Publish every fixture of the season. Asking again changes nothing, or finishes what was interrupted."""
    with taking_turns(), changing_league(actor, league) as league:
        if has_started(league):
            return
        waiting = list(league.tournament.divisions.all())
        for division in waiting:
            rounds_needed(league, division)  # It refuses a faulty division before any other is published.
    while waiting:
        with taking_turns(), changing_league(actor, league) as league:
            written = 0
            while waiting and written < GAMES_IN_A_WRITE:
                fresh = league.tournament.divisions.filter(pk=waiting[0].pk).first()
                if fresh and (numbers := next_rounds(league, fresh)):
                    written += publish_fixtures(actor, league, fresh, numbers)
                else:
                    waiting.pop(0)
            if not waiting:
                League.objects.filter(pk=league.pk).update(fixtures_published=True)


def draws_from(first: Round, count: int) -> list[tuple[Situation, Draw]]:
    """A round robin needs only its roster and its turn, so all its rounds follow from the first one's input."""
    opening = pairing_input(first)
    situations = (replace(opening, number=opening.number + step, turn=opening.turn + step) for step in range(count))
    draws = [(situation, pair(situation)) for situation in situations]
    if broken := [limit for situation, draw in draws for limit in breaches(situation, draw.games)]:
        names = dict(first.division.entrants.values_list("pk", "player__name"))
        detail = _("In a league everyone meets, so division %(division)s cannot keep this rule. %(rule)s")
        raise Conflict("limit_unmet", detail % {"division": first.division.name, "rule": sentences(broken[:1], names)})
    return draws


def next_rounds(league: League, division: Division) -> range:
    """The numbers of the rounds that a division still lacks, or of as many as one transaction should write."""
    division.rounds.exclude(state__in=Round.PUBLIC_STATES).delete()
    lacking = range(division.rounds.count() + 1, rounds_needed(league, division) + 1)
    return lacking[: 2 * GAMES_IN_A_WRITE // division.entrants.filter(is_withdrawn=False).count()]


def publish_fixtures(actor: User, league: League, division: Division, numbers: range) -> int:
    """Publish these rounds, and return how many games they have."""
    tournament = league.tournament
    method = method_of(league.by_teams)
    first = division.rounds.create(number=numbers[0], method=method)
    draws = draws_from(first, len(numbers))
    tables = list(itertools.islice(free_tables(tournament, first), MOST_IN_A_DIVISION))
    first.delete()
    # Everyone rests equally often, and a rest is no win, so no byes are stored.
    rounds = Round.objects.bulk_create(
        Round(
            division=division,
            number=situation.number,
            method=method,
            state=Round.State.PUBLISHED if draw.games else Round.State.CLOSED,
            revision=1,
            paired_from={"situation": situation.as_data(), "revision": 1, "notices": [], "byes": []},
            published_at=timezone.now(),
        )
        for situation, draw in draws
    )
    give_numbers(division)
    entrants = division.entrants.in_bulk()
    pairings = [
        Pairing(round=round_, table=table, first=entrants[one], second=entrants[other], why=draw.why[one])
        for round_, (_situation, draw) in zip(rounds, draws, strict=True)
        for table, (one, other) in zip(tables, draw.games, strict=False)
    ]
    give_games(tournament, division, pairings)
    Pairing.objects.bulk_create(pairings)
    if numbers[0] == 1:
        log(actor, tournament, "fixtures.published", about={"division": division.name})
    return len(pairings)
