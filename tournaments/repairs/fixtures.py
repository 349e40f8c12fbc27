"""What goes wrong in a league: a fixture that is not played, a leaver, a stand-in and a penalty."""

from django.db import models
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.models import Player, User
from games.models import Claim
from tournaments.changes.fresh import fresh_entrant, fresh_pairing
from tournaments.changes.repairing import repairing
from tournaments.models import Entrant, Pairing, Penalty, Tournament, Trait, Unplayed
from tournaments.repairs.placing import require_open
from tournaments.rounds.services.publishing import give_games, give_numbers
from tournaments.rounds.services.unplayed import settle_without_playing
from tournaments.setup.services.entrants import Entry, enter_players
from tournaments.setup.services.pasting import entries_from_paste
from web.refusals import BadInput, Conflict

WIN, LOSS = Unplayed.Kind.FORFEIT_WIN, Unplayed.Kind.FORFEIT_LOSS


class NotPlayed(models.TextChoices):
    FIRST_FORFEITS = "first_forfeits", gettext_lazy("The first player forfeits it")
    SECOND_FORFEITS = "second_forfeits", gettext_lazy("The second player forfeits it")
    BOTH_LOSE = "both_lose", gettext_lazy("Both players lose it")
    DRAWN = "drawn", gettext_lazy("It is a tie")
    VOID = "void", gettext_lazy("It does not count")


class LeaversGames(models.TextChoices):
    VOID = "void", gettext_lazy("Games played stand, and the rest do not count")
    FORFEIT = "forfeit", gettext_lazy("Games played stand, and their opponents win the rest")
    STRUCK_OUT = "struck_out", gettext_lazy("None of their games counts, played or not")


OUTCOMES: dict[str, tuple[Unplayed.Kind, Unplayed.Kind]] = {
    NotPlayed.FIRST_FORFEITS: (LOSS, WIN),
    NotPlayed.SECOND_FORFEITS: (WIN, LOSS),
    NotPlayed.BOTH_LOSE: (LOSS, LOSS),
    NotPlayed.DRAWN: (Unplayed.Kind.DRAWN, Unplayed.Kind.DRAWN),
    NotPlayed.VOID: (Unplayed.Kind.VOID, Unplayed.Kind.VOID),
}


def require_no_scores_sent(fixtures: QuerySet[Pairing]) -> None:
    """Such a game was probably played, and its scores would be lost."""
    if claim := Claim.objects.filter(is_open=True, game__pairing__in=fixtures).select_related("game__pairing").first():
        detail = _("Scores were sent for %(fixture)s, but not confirmed. Settle them on the League page first.")
        raise Conflict("claims_open", detail % {"fixture": claim.game.pairing.title})


def settle_fixtures(tournament: Tournament, fixtures: QuerySet[Pairing], outcome: str) -> None:
    require_no_scores_sent(fixtures)
    for fixture in fixtures.select_related("round"):
        settle_without_playing(tournament, fixture, *OUTCOMES[outcome])


def record_not_played(*, actor: User, tournament: Tournament, pairing: Pairing, outcome: str) -> None:
    with repairing(actor, tournament, "repair.not_played", needs=Trait.FIXTURES) as repair:
        require_open(pairing := fresh_pairing(pairing))
        settle_fixtures(repair.tournament, Pairing.objects.filter(pk=pairing.pk), outcome)
        repair.about = {"names": [str(pairing.first), str(pairing.second)], "outcome": outcome}


def take_up(fixture: Pairing) -> None:
    Unplayed.objects.filter(round=fixture.round_id, entrant__in=[fixture.first_id, fixture.second_id]).delete()
    Pairing.objects.filter(pk=fixture.pk).update(is_forfeited=False)


def open_fixture_again(*, actor: User, tournament: Tournament, pairing: Pairing) -> None:
    """For one that was settled as not played, by the director or by closing the season."""
    with repairing(actor, tournament, "repair.played_after_all", needs=Trait.FIXTURES) as repair:
        fixture = fresh_pairing(pairing)
        if fixture.is_forfeited:
            if leaver := next((side for side in (fixture.first, fixture.second) if side.is_withdrawn), None):
                detail = _("%(name)s has left the league. Bring them back first, or put in a stand-in.")
                raise Conflict("withdrawn", detail % {"name": leaver.full_name})
            take_up(fixture)
        repair.about = {"fixture": f"{fixture.first} – {fixture.second}"}


def open_fixtures_of(entrant: Entrant) -> QuerySet[Pairing]:
    return Pairing.objects.open().filter(Q(first=entrant) | Q(second=entrant))


def give_up_fixtures(tournament: Tournament, leaver: Entrant) -> None:
    """Each that is open is forfeited or void, as the leaver's `missed_as` says."""
    theirs = open_fixtures_of(leaver)
    rounds = list(theirs.values_list("round", flat=True))
    if leaver.missed_as == Entrant.Missed.FORFEIT:
        settle_fixtures(tournament, theirs.filter(first=leaver), NotPlayed.FIRST_FORFEITS)
        settle_fixtures(tournament, theirs.filter(second=leaver), NotPlayed.SECOND_FORFEITS)
    else:
        settle_fixtures(tournament, theirs, NotPlayed.VOID)
    leaver.unplayed.filter(round__in=rounds).update(is_for_leaving=True)


def take_up_fixtures(tournament: Tournament, entrant: Entrant) -> None:
    """Those that were given up when the entrant left are open again, unless the opponent has left since."""
    rounds = list(entrant.unplayed.filter(is_for_leaving=True).values_list("round", flat=True))
    opponents = set()
    for fixture in Pairing.objects.filter(Q(first=entrant) | Q(second=entrant), round__in=rounds):
        take_up(fixture)
        opponents.add(fixture.second if fixture.first_id == entrant.pk else fixture.first)
    for opponent in opponents:
        if opponent.is_withdrawn:
            give_up_fixtures(tournament, opponent)


def record_leaver(*, actor: User, tournament: Tournament, entrant: Entrant, games: str = LeaversGames.VOID) -> None:
    """For someone who has left already, it changes what their games count for. Games played stay rated."""
    with repairing(actor, tournament, "repair.leaver", needs=Trait.FIXTURES) as repair:
        entrant = fresh_entrant(entrant)
        missed_as = Entrant.Missed.FORFEIT if games == LeaversGames.FORFEIT else Entrant.Missed.DID_NOT_PLAY
        if entrant.is_withdrawn and entrant.missed_as != missed_as:
            take_up_fixtures(repair.tournament, entrant)
        entrant.is_withdrawn, entrant.missed_as = True, missed_as
        entrant.is_struck_out = games == LeaversGames.STRUCK_OUT
        entrant.save(update_fields=["is_withdrawn", "missed_as", "is_struck_out"])
        give_up_fixtures(repair.tournament, entrant)
        repair.about = {"name": str(entrant), "games": games}


def take_leaver_back(*, actor: User, tournament: Tournament, entrant: Entrant) -> None:
    with repairing(actor, tournament, "repair.leaver_back", needs=Trait.FIXTURES, may_overfill=True) as repair:
        entrant = fresh_entrant(entrant)
        if entrant.stand_ins.exists():
            detail = _("A stand-in has the fixtures of %(name)s. Undo that in the log first.")
            raise Conflict("replaced", detail % {"name": entrant}, field="entrant")
        Entrant.objects.filter(pk=entrant.pk).update(is_withdrawn=False, is_struck_out=False)
        take_up_fixtures(repair.tournament, entrant)
        repair.about = {"name": str(entrant)}


def put_in_stand_in(
    *, actor: User, tournament: Tournament, entrant: Entrant, players: str = "", member: Player | None = None
) -> None:
    """The stand-in has a record of their own, and the entrant's team and fixtures still to play. The entrant leaves."""
    with repairing(actor, tournament, "repair.stand_in", needs=Trait.FIXTURES) as repair:
        leaver = fresh_entrant(entrant)
        take_up_fixtures(repair.tournament, leaver)
        require_no_scores_sent(theirs := open_fixtures_of(leaver))
        if not (fixtures := list(theirs.select_related("first", "second"))):
            detail = _("%(name)s has no fixtures left to play.") % {"name": leaver}
            raise Conflict("no_game", detail, field="entrant")
        entries = entries_from_paste(actor=actor, tournament=tournament, text=players) + (
            [Entry(member)] if member else []
        )
        if len(entries) != 1:
            raise BadInput("name_missing", _("Give one name, or choose one member."), field="players")
        Entrant.objects.filter(pk=leaver.pk).update(is_withdrawn=True)
        entry = entries[0]._replace(team=leaver.team, category=entries[0].category or leaver.category)
        [stand_in] = enter_players(actor=actor, division=leaver.division, entries=[entry], stands_in=True)
        Entrant.objects.filter(pk=stand_in.pk).update(stands_in_for=leaver)
        give_numbers(leaver.division)
        hand_fixtures_on(repair.tournament, fixtures, leaver, stand_in)
        repair.about = {"name": str(stand_in), "leaver": str(leaver), "count": len(fixtures)}


def hand_fixtures_on(tournament: Tournament, fixtures: list[Pairing], leaver: Entrant, stand_in: Entrant) -> None:
    """Each is made anew with a new scoresheet, so that a score from a page which is still open cannot land on it."""
    Pairing.objects.filter(pk__in=[fixture.pk for fixture in fixtures]).delete()
    for fixture in fixtures:
        fixture.pk = None
        setattr(fixture, "first" if fixture.first == leaver else "second", stand_in)
    give_games(tournament, leaver.division, fixtures)
    Pairing.objects.bulk_create(fixtures)


def adjust_spread(*, actor: User, tournament: Tournament, entrant: Entrant, spread: int, reason: str) -> None:
    with repairing(actor, tournament, "repair.league_penalty", reason, needs=Trait.FIXTURES) as repair:
        if not spread:
            raise BadInput("no_spread", _("Give a number of points, such as −50."), field="spread")
        entrant = fresh_entrant(entrant)
        Penalty.objects.create(entrant=entrant, round=1, spread=spread, reason=reason)
        repair.about = {"name": str(entrant), "spread": f"{spread:+d}"}
