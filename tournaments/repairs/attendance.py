"""Latecomers, no-shows, withdrawals and returns."""

from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.models import Player, User
from pairing.field import Unpairable
from pairing.methods import pair
from tournaments.changes.fresh import fresh_entrant, published_round
from tournaments.changes.repairing import repairing
from tournaments.models import Division, Entrant, Pairing, Round, Tournament, Trait, Unplayed
from tournaments.planning.queries.pairing_input import pairing_input
from tournaments.planning.services.schedules import bracket_closed, require_places
from tournaments.repairs.fixtures import LeaversGames, give_up_fixtures, record_leaver, take_leaver_back
from tournaments.repairs.placing import no_game, pairing_of, require_open, seat, unseat
from tournaments.rounds.services.publishing import give_numbers
from tournaments.rounds.services.unplayed import count_missed, forfeit
from tournaments.setup.services.pasting import check_length, enter_pasted
from web.refusals import BadInput, Conflict


def add_latecomers(
    *,
    actor: User,
    tournament: Tournament,
    division: Division,
    players: str = "",
    member: Player | None = None,
    missed_as: str = Entrant.Missed.DID_NOT_PLAY,
    play_now: bool = False,
    as_ties: bool = False,
) -> None:
    """With `play_now` they play each other, and an odd one plays whoever has the bye, or else gets it."""
    check_length(players, divisions=1)
    with repairing(actor, tournament, "repair.latecomers", may_overfill=True) as repair:
        late = enter_pasted(actor=actor, division=division, players=players, member=member, missed_as=missed_as)
        if any(entrant.division != division for entrant in late):
            raise BadInput("other_division", _("Add latecomers to one division at a time."), field="players")
        published = list(division.rounds.filter(state__in=Round.PUBLIC_STATES))
        current = round_going_on(published) if play_now else None
        if current:  # They have not missed a round that is only published ahead.
            Unplayed.objects.filter(entrant__in=late, round__in=published[current.number :]).delete()
            published = published[: current.number - 1]
        if as_ties and missed_as != Entrant.Missed.BYE:
            Entrant.objects.filter(pk__in=[entrant.pk for entrant in late]).update(ties_for_pairing=len(published))
        seated = seat_latecomers(repair.tournament, current, late) if current else []
        repair.about = {"names": ", ".join(map(str, late)), "games": [described(pairing) for pairing in seated]}


def round_going_on(published: list[Round]) -> Round | None:
    """The latest that is being played, or else the first that is yet to start."""
    playing = [round_ for round_ in published if round_.state == Round.State.PLAYING]
    if playing and all(later.state == Round.State.PUBLISHED for later in published[playing[-1].number :]):
        return playing[-1]
    return next((round_ for round_ in published if round_.state == Round.State.PUBLISHED), None)


def seat_latecomers(tournament: Tournament, round_: Round, late: list[Entrant]) -> list[Pairing]:
    if round_.traits.is_bracket:
        raise bracket_closed("play_now")
    if round_.traits.is_by_teams:
        return seat_substitutes(tournament, round_, late)
    waiting = list(late)
    bye = round_.unplayed.filter(kind=Unplayed.Kind.BYE, entrant__is_withdrawn=False).exclude(entrant__in=late).first()
    if len(waiting) % 2 and bye:
        waiting.append(bye.entrant)
    for entrant in waiting:
        unseat(round_, entrant)
    if len(waiting) % 2:
        Unplayed.scored(tournament, round_, waiting.pop().pk, Unplayed.Kind.BYE).save()
        give_numbers(round_.division)
    return [seat(tournament, round_, one, other) for one, other in zip(waiting[::2], waiting[1::2], strict=True)]


def seat_substitutes(tournament: Tournament, round_: Round, late: list[Entrant]) -> list[Pairing]:
    """Each plays the opponent that their place has in the schedule, if that player is without a game."""
    try:
        games = pair(pairing_input(round_)).games
    except Unpairable:  # Their team is still to be chosen.
        return []
    idle = round_.unplayed.exclude(kind=Unplayed.Kind.FORFEIT_LOSS).select_related("entrant")
    free = {entrant.pk: entrant for entrant in (*late, *(row.entrant for row in idle))}
    new, seated = {entrant.pk for entrant in late}, []
    for one, other in games:
        if {one, other} & new and {one, other} <= free.keys():
            tables = [unseat(round_, free[pk]).table for pk in (one, other)]
            seated.append(seat(tournament, round_, free[one], free[other], tables[0] or tables[1]))
    return seated


def described(pairing: Pairing) -> dict[str, object]:
    return {"table": pairing.table, "first": str(pairing.first), "second": str(pairing.second)}


def record_no_show(
    *, actor: User, tournament: Tournament, entrant: Entrant, number: int, both: bool = False, pair_next: bool = True
) -> None:
    with repairing(actor, tournament, "repair.no_show", needs=None) as repair:
        entrant = fresh_entrant(entrant)
        pairing = pairing_of(published_round(entrant.division, number), entrant)
        if pairing is None:
            raise no_game(entrant, number)
        require_open(pairing)
        absent = [pairing.first, pairing.second] if both else [entrant]
        forfeit(repair.tournament, pairing, absent={absentee.pk for absentee in absent})
        if not pair_next:
            for absentee in absent:
                leave(repair.tournament, absentee, Entrant.Missed.DID_NOT_PLAY)
        repair.about = {"round": number, "names": ", ".join(map(str, absent)), "withdrawn": not pair_next}


def leave(tournament: Tournament, entrant: Entrant, missed_as: str) -> None:
    entrant.is_withdrawn, entrant.missed_as = True, missed_as
    entrant.save(update_fields=["is_withdrawn", "missed_as"])
    if Trait.FIXTURES in tournament.traits:
        give_up_fixtures(tournament, entrant)
    for pairing in Pairing.objects.open().filter(Q(first=entrant) | Q(second=entrant)):
        forfeit(tournament, pairing, absent={entrant.pk})


def withdraw(
    *, actor: User, tournament: Tournament, entrant: Entrant, missed_as: str = Entrant.Missed.DID_NOT_PLAY
) -> None:
    """Forfeit any open game, and leave the entrant out of later rounds, which count as `missed_as`."""
    if Trait.FIXTURES in tournament.traits:
        games = LeaversGames.FORFEIT if missed_as == Entrant.Missed.FORFEIT else LeaversGames.VOID
        record_leaver(actor=actor, tournament=tournament, entrant=entrant, games=games)
        return
    with repairing(actor, tournament, "repair.withdrawn") as repair:
        entrant = fresh_entrant(entrant)
        if not entrant.is_withdrawn:
            leave(repair.tournament, entrant, missed_as)
        repair.about = {"name": str(entrant)}


def bring_back(*, actor: User, tournament: Tournament, entrant: Entrant) -> None:
    if Trait.FIXTURES in tournament.traits:
        take_leaver_back(actor=actor, tournament=tournament, entrant=entrant)
        return
    with repairing(actor, tournament, "repair.returned", may_overfill=True) as repair:
        entrant = fresh_entrant(entrant)
        if entrant.is_withdrawn:
            require_places(entrant.division, 1, returning=entrant)
        Entrant.objects.filter(pk=entrant.pk).update(is_withdrawn=False)
        repair.about = {"name": str(entrant)}


def recount_missed_round(*, actor: User, tournament: Tournament, entrant: Entrant, number: int, missed_as: str) -> None:
    with repairing(actor, tournament, "repair.missed_round") as repair:
        entrant = fresh_entrant(entrant)
        round_ = published_round(entrant.division, number)
        if round_.traits.is_bracket:
            raise Conflict("bracket_fixed", _("In a bracket, byes and forfeits decide who goes on, so they stay."))
        if unseat(round_, entrant).opponent:
            raise Conflict(
                "has_game", _("%(name)s has a game in round %(round)d.") % {"name": entrant, "round": number}
            )
        count_missed(repair.tournament, [(round_, entrant, missed_as)])
        repair.about = {"name": str(entrant), "round": number, "missed_as": missed_as}
