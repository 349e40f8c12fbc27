"""What a round robin or a bracket can still take once it has begun. For services that hold the lock."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.models import Division, Entrant, Round
from tournaments.planning.queries.brackets import has_cut, knockout_of
from tournaments.planning.queries.pairing_input import team_schedule
from tournaments.standings.teams import team_names
from web.refusals import Conflict


def is_under_way(schedule: Sequence[Round]) -> bool:
    return {round_.is_published for round_ in schedule} == {True, False}


def are_teams_under_way(rounds: Sequence[Round]) -> bool:
    return is_under_way([round_ for round_ in rounds if round_.traits.is_by_teams])


def rounds_in(division: Division) -> list[Round]:
    return list(division.rounds.defer("paired_from"))


def bracket_closed(field: str | None = None) -> Conflict:
    detail = _("This bracket has begun, so nobody can join it. If its first round has not started, pair that again.")
    return Conflict("bracket_closed", detail, field=field)


def require_places(division: Division, count: int, returning: Entrant | None = None) -> None:
    """Refuse newcomers, or someone who is coming back, if they would upset the games that are fixed."""
    rounds, field = rounds_in(division), "entrant" if returning else "players"
    latest = max((round_.number for round_ in rounds if round_.is_published), default=0)
    if latest and all(round_.traits.is_bracket for round_ in rounds[latest - 1 :]) and not has_cut(rounds):
        knockout = knockout_of(rounds)
        if knockout and not (returning and returning.pk in knockout.seeding):
            raise bracket_closed(field)
    if is_under_way([round_ for round_ in rounds if round_.traits.is_all_play_all]) and not (
        returning and returning.number
    ):
        scheduled = division.entrants.exclude(is_withdrawn=True, number=None).count()
        if count > scheduled % 2:
            detail = _(
                "This round robin has begun, so a latecomer can only take the place of its bye. "
                "To let more in, change the remaining rounds of division %(name)s to Swiss under Plan."
            )
            raise Conflict("schedule_full", detail % {"name": division.name}, field=field)
    if (free := free_team_places(division, rounds)) is not None:
        teamless = division.entrants.filter(team="", is_withdrawn=False).count()
        if count > free.total() - teamless or (returning and returning.team and not free[returning.team]):
            raise teams_full(field)


def teams_full(field: str) -> Conflict:
    detail = _("This team round robin has begun, so a player can only join a short team or replace one who withdrew.")
    return Conflict("schedule_full", detail, field=field)


def free_team_places(division: Division, rounds: Sequence[Round]) -> Counter[str] | None:
    """By team, or None unless a team round robin is under way."""
    if not are_teams_under_way(rounds) or not (began := team_schedule(division, len(rounds))):
        return None
    members = list(division.entrants.exclude(team=""))
    team_of = team_names(members)
    sizes = Counter(team_of[pk] for pk in began.roster if pk in team_of)
    playing = Counter(team_of[member.pk] for member in members if not member.is_withdrawn)
    return Counter(dict.fromkeys(sizes, max(sizes.values(), default=0))) - playing


def only_short_team(division: Division) -> str:
    """The team that a latecomer must be joining, if there is no choice."""
    free = free_team_places(division, rounds_in(division))
    return next(iter(free)) if free and len(free) == 1 else ""


def require_team_place(division: Division, team: str) -> None:
    """For someone who is given a team before their first game."""
    free = free_team_places(division, rounds_in(division))
    if free is not None and not free[team]:
        raise teams_full("team")


def require_teams_open(division: Division) -> None:
    """The schedule is made from the teams, so moving someone who has played would redraw it."""
    if are_teams_under_way(rounds_in(division)):
        raise teams_full("team")


def require_bracket_can_swap(round_: Round, entrants: Sequence[Entrant]) -> None:
    """People can change places in a bracket only as a stage opens, while both are still in and one has a game."""
    in_bracket = {round_.knocks_out(entrant.pk) for entrant in entrants}
    if True not in in_bracket:
        return
    rounds, ids = rounds_in(round_.division), {entrant.pk for entrant in entrants}
    for_third = round_.paired_from["situation"].get("for_third", ()) if round_.paired_from else ()
    if False in in_bracket or ids.intersection(for_third):
        raise Conflict("bracket_fixed", _("Players cannot change places between a play-off and the other games."))
    if before := knockout_of(rounds[: round_.number - 1]):
        before.next_matches(set(round_.division.entrants.filter(is_withdrawn=False).values_list("pk", flat=True)))
    seated = {
        entrant
        for pair in round_.pairings.filter(is_forfeited=False).values_list("first", "second")
        for entrant in pair
    }
    byes = set(round_.unplayed.filter(kind="bye").values_list("entrant", flat=True))
    is_late = (before and before.rounds_in_stage) or any(later.is_published for later in rounds[round_.number :])
    if is_late or not ids & seated or ids - seated - byes:
        detail = _(
            "In a bracket, opponents can change only for the first game of the latest stage, "
            "and only among those who still have that game to play or a bye."
        )
        raise Conflict("bracket_fixed", detail)
