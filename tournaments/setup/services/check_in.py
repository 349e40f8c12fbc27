"""Before play: who is here, who has paid, and in which division."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from clubs.doors import DESK, checked_already
from clubs.models import AuditEntry, User
from ratings.services.seeds import replace_seed
from text.names import name_key
from tournaments.changes.door import changing, log
from tournaments.changes.fresh import fresh_entrant
from tournaments.changes.payments import payers_in_the_log, tick_paid
from tournaments.changes.repairing import repairing
from tournaments.changes.sign_ups import delete_entrants
from tournaments.changes.undoing import undo_repair
from tournaments.fees import account_of
from tournaments.models import Division, Entrant, Round, SignUp, Tournament, Trait
from tournaments.planning.services.schedules import require_places, require_team_place, require_teams_open
from tournaments.setup.queries.divisions import division_by_rating
from tournaments.setup.services.creating import split_evenly
from tournaments.setup.services.entrants import require_no_fixtures
from tournaments.setup.services.pasting import check_length, enter_pasted
from web.refusals import BadInput, Conflict


def check_in(*, actor: User | None, entrant: Entrant, here: bool | None = None, paid: bool | None = None) -> None:
    """With no actor it came through the tablet's link, which the caller has checked and which cannot take fees."""
    with changing(actor, entrant.division.tournament, by=DESK if actor else checked_already, needs=None) as tournament:
        entrant = fresh_entrant(entrant)
        if here is not None and here != entrant.is_checked_in:
            Entrant.objects.filter(pk=entrant.pk).update(is_checked_in=here)
            log(
                actor, tournament, "entrant.checked_in" if here else "entrant.checked_out", about={"name": str(entrant)}
            )
        if actor and paid is not None:
            account = account_of(tournament, entrant)
            if tick_paid(tournament, [account], is_paid=paid):
                about = payers_in_the_log(tournament, [entrant.player])[entrant.player] | {"sum": str(account.to_pay)}
                log(actor, tournament, "entrant.paid" if paid else "entrant.unpaid", about=about)


def add_walk_ins(*, actor: User, tournament: Tournament, players: str, division: Division) -> None:
    check_length(players, divisions=1)
    with changing(actor, tournament, needs=None):
        entrants = enter_pasted(actor=actor, division=division, players=players, member=None, missed_as="did_not_play")
        for entrant in entrants:
            check_in(actor=actor, entrant=entrant, here=True)


def require_not_begun(tournament: Tournament) -> None:
    if Round.objects.filter(division__tournament=tournament, state__in=Round.PUBLIC_STATES).exists():
        raise Conflict("begun", _("Round 1 is published already. If it has not started, pair it again first."))


def leave_out_absent(*, actor: User, tournament: Tournament) -> None:
    with repairing(actor, tournament, "repair.left_out", needs=None) as repair:
        require_not_begun(tournament)
        entrants = Entrant.objects.filter(division__tournament=tournament)
        if not entrants.filter(is_checked_in=True).exists():
            raise Conflict("nobody_here", _("Nobody has checked in yet."))
        absent = entrants.filter(is_checked_in=False)
        repair.about = {"names": ", ".join(map(str, absent.select_related("player")))}
        delete_entrants(absent)


def shares_of(entrants: Sequence[Entrant], divisions: Sequence[Division]) -> Sequence[Sequence[Entrant]]:
    """By the rating limits, if there are any. Whoever asked to play up, and may, keeps that choice."""
    if not any(division.has_limits for division in divisions):
        return split_evenly(divisions[0].tournament, entrants)
    accepted = SignUp.objects.filter(tournament=divisions[0].tournament_id, state=SignUp.State.ACCEPTED)
    wishes = dict(accepted.values_list("entrant", "division"))
    homes = [division_by_rating(divisions, entrant.seed_rating, wishes.get(entrant.pk)) for entrant in entrants]
    return [[one for one, home in zip(entrants, homes, strict=True) if home == division] for division in divisions]


def split_by_rating(*, actor: User, tournament: Tournament) -> None:
    with repairing(actor, tournament, "repair.split", needs=None) as repair:
        require_not_begun(tournament)
        divisions = list(tournament.divisions.all())
        entrants = sorted(Entrant.objects.filter(division__tournament=tournament), key=lambda entrant: entrant.seeding)
        shares = shares_of(entrants, divisions)
        for division, share in zip(divisions, shares, strict=True):
            Entrant.objects.filter(pk__in=[entrant.pk for entrant in share]).update(division=division)
        repair.about = {
            "sizes": ", ".join(
                f"{division.name} {len(share)}" for division, share in zip(divisions, shares, strict=True)
            )
        }


def change_entry(
    *,
    actor: User,
    tournament: Tournament,
    entrant: Entrant,
    division: Division,
    seed_rating: int | None,
    team: str,
    category: str | None = None,
) -> None:
    with repairing(actor, tournament, "repair.entry", needs=None) as repair:
        entrant = fresh_entrant(entrant)
        move_entrant(entrant, division, seed_rating, team)
        if category is not None:
            Entrant.objects.filter(pk=entrant.pk).update(category=category)
        repair.about = {"name": str(entrant)}
        if seed_rating and seed_rating != entrant.seed_rating and Trait.REAL in repair.tournament.traits:
            repair.about |= {"entrant": entrant.pk, "seed": reseed(actor, entrant, seed_rating)}


def move_entrant(entrant: Entrant, division: Division, seed_rating: int | None, team: str) -> None:
    """For services that hold the lock. It refuses what would upset games that are fixed."""
    team, old_team = spell_team(entrant, team)
    is_placed = entrant.number or entrant.unplayed.filter(round__state__in=Round.PUBLIC_STATES).exists()
    if is_placed and (division.pk, seed_rating) != (entrant.division_id, entrant.seed_rating):
        detail = _(
            "%(name)s has been paired, so keeps their division and rating. If that round has not started, "
            "pair it again first."
        )
        raise BadInput("already_paired", detail % {"name": entrant})
    if division.pk != entrant.division_id and not entrant.is_withdrawn:
        require_no_fixtures(division)
        require_places(division, 1)
    if team and not entrant.number and (division.pk, team) != (entrant.division_id, old_team):
        require_team_place(division, team)
    if entrant.number and team != old_team:
        require_teams_open(division)
    Entrant.objects.filter(pk=entrant.pk).update(division=division, seed_rating=seed_rating, team=team)


def spell_team(entrant: Entrant, typed: str) -> tuple[str, str]:
    """The team that was typed and the entrant's present one, each in the one spelling that all its members have.

    Typing one's own team in another way changes the spelling for all of them.
    """
    team = " ".join(typed.split())
    in_teams = Entrant.objects.filter(division__tournament=entrant.division.tournament_id).exclude(team="")
    members = [member for member in in_teams if name_key(member.team) == name_key(team)]
    if members and entrant not in members:
        team = members[0].team
    Entrant.objects.filter(pk__in=[member.pk for member in members]).update(team=team)
    return team, team if entrant in members else entrant.team


def reseed(actor: User, entrant: Entrant, rating: int | None) -> int | None:
    event = entrant.division.tournament
    return replace_seed(
        actor=actor, club=event.club, player=entrant.player_id, rating=rating, pool=entrant.division.rating_pool
    )


def undo_change_of_entry(actor: User, entry: AuditEntry) -> None:
    undo_repair(actor, entry)
    if "seed" in entry.about:
        reseed(actor, Entrant.objects.get(pk=entry.about["entrant"]), entry.about["seed"])
