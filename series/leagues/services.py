"""A league's season, from its list of players to the next one's."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.access import require_director
from clubs.models import Club, User
from jobs.models import Job
from series.leagues.queries import proposed_tables
from series.messages import UNPLAYED
from series.models import League
from tournaments.changes.door import changing, log
from tournaments.changes.refusals import require_unfinished
from tournaments.changes.repairing import repairing
from tournaments.models import Kind, Pairing, Round, Tournament, Trait
from tournaments.repairs.fixtures import settle_fixtures
from tournaments.rounds.services.finishing import finish_tournament
from tournaments.setup.services.copying import copy_of, copy_tournament
from tournaments.setup.services.creating import set_up_tournament
from tournaments.setup.services.entrants import Entry, enter_players
from tournaments.setup.services.pasting import divisions_named
from web.refusals import BadInput, Conflict

MOST_MEETINGS, MOST_PROMOTED = 4, 15


def check_dates(starts_on: date, deadline: date) -> None:
    if deadline < starts_on:
        raise BadInput("ends_before_start", _("An event cannot end before it starts."), field="deadline")


@transaction.atomic
def create_league(
    *,
    actor: User,
    club: Club,
    name: str,
    players: str,
    deadline: date,
    starts_on: date | None = None,
    divisions: int = 1,
    by_teams: bool = False,
    meetings: int = 1,
    promoted: int = 1,
    unplayed: str = League.UnplayedRule.BOTH_LOSE,
    **settings: Any,
) -> League:
    """`players` is a pasted list, and `settings` are the tournament's. Its field can change until it is started."""
    require_director(actor, club)
    check_dates(starts_on := starts_on or club.today(), deadline)
    if by_teams and divisions > 1 and players.strip() and len(divisions_named(club, players)) < 2:
        detail = _("Teams cannot be split by rating. Give the list a Division column.")
        raise BadInput("division_missing", detail, field="players")
    tournament = set_up_tournament(
        actor=actor,
        club=club,
        name=name,
        players=players,
        divisions=divisions,
        rounds=1,
        pairing=method_of(by_teams),
        starts_on=starts_on,
        ends_on=deadline,
        kind=Kind.LEAGUE,
        **settings,
    )
    with changing(actor, tournament, needs=Trait.FIXTURES):
        return League.objects.create(
            tournament=tournament, by_teams=by_teams, meetings=meetings, promoted=promoted, unplayed=unplayed
        )


def method_of(by_teams: bool) -> str:
    return "team_round_robin" if by_teams else "round_robin"


@contextmanager
def changing_league(actor: User, league: League, *, even_finished: bool = False) -> Iterator[League]:
    """Open the league's door, and give it as it now is."""
    with changing(actor, league.tournament, needs=Trait.FIXTURES, even_finished=even_finished) as tournament:
        league = League.objects.get(pk=league.pk)
        league.tournament = tournament
        yield league


def copy_league(source: Tournament, copy: Tournament) -> None:
    if Trait.FIXTURES in copy.traits:
        copy_of(source.league, "fixtures_published", "previous", tournament=copy)


def change_league(*, actor: User, league: League, deadline: date, promoted: int, unplayed: str) -> None:
    with changing_league(actor, league, even_finished=True) as league:
        tournament = league.tournament
        check_dates(tournament.starts_on, deadline)
        before, after = (tournament.ends_on, league.unplayed, league.promoted), (deadline, unplayed, promoted)
        if before[:2] != after[:2]:
            require_unfinished(tournament)
        if before != after:
            Tournament.objects.filter(pk=league.pk).update(ends_on=deadline)
            League.objects.filter(pk=league.pk).update(promoted=promoted, unplayed=unplayed)
            log(actor, tournament, "league.changed", before=before, after=after)


def has_started(league: League) -> bool:
    """Not if only a first round was published from the control page, or if rounds have been taken back since."""
    rounds = Round.objects.filter(division__tournament=league.pk)
    return league.fixtures_published and not rounds.exclude(state__in=Round.PUBLIC_STATES).exists()


def close_season(*, actor: User, league: League, seen_unplayed: int | None = None) -> Job:
    """Settle the unplayed games by the league's rule, and finish. `seen_unplayed` is how many the director saw."""
    with changing_league(actor, league, even_finished=True) as league:
        tournament = league.tournament
        if not has_started(league):
            raise Conflict("not_started", _("Publish the fixtures first."))
        if not tournament.finished_at:
            unplayed = Pairing.objects.open().filter(round__division__tournament=tournament)
            count = unplayed.count()
            if seen_unplayed not in (None, count):
                raise Conflict("stale_page", _("The league has changed since this page was opened. Look again."))
            with repairing(actor, tournament, UNPLAYED, needs=Trait.FIXTURES) as repair:
                repair.about = {"count": count}
                settle_fixtures(tournament, unplayed, league.unplayed)
        return finish_tournament(actor=actor, tournament=tournament, early=True)


def next_season(
    *,
    actor: User,
    league: League,
    name: str,
    starts_on: date,
    deadline: date,
    places: Mapping[str, str | None] | None = None,
    seen_version: int | None = None,
) -> League:
    """`places` overrules the tables: by a row's key, the id of one of this season's divisions, or None to sit out."""
    places = places or {}
    with changing_league(actor, league, even_finished=True) as league:
        old = league.tournament
        if not old.finished_at:
            raise Conflict("not_finished", _("Close this season first."))
        if League.objects.filter(previous=league).exists():
            raise Conflict("season_made", _("The next season has been made already."))
        if seen_version not in (None, old.version):
            raise Conflict("stale_page", _("The league has changed since this page was opened. Look again."))
        check_dates(starts_on, deadline)
        rows = [row for table in proposed_tables(league) for row in table.rows]
        new = copy_tournament(
            actor=actor, tournament=old, name=name, starts_on=starts_on, with_players=False, ends_on=deadline
        )
        divisions = dict(zip(map(str, old.divisions.values_list("pk", flat=True)), new.divisions.all(), strict=True))
        if places.keys() - {row.key for row in rows} or set(places.values()) - {None, *divisions}:
            raise BadInput("stale_page", _("The league has changed since this page was opened. Look again."))
        for key, division in divisions.items():
            going = (row for row in rows if places.get(row.key, row.goes_to and str(row.goes_to.pk)) == key)
            entries = [
                Entry(entrant.player, team=entrant.team, category=entrant.category)
                for row in going
                for entrant in row.entrants
            ]
            enter_players(actor=actor, division=division, entries=entries)
        with changing(actor, new, needs=Trait.FIXTURES):
            League.objects.filter(pk=new.pk).update(previous=league)
        return League.objects.get(pk=new.pk)
