"""What a director does at the event's home: offering it, revoking the link, and taking the event back."""

from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.links import Signer
from clubs.models import Club, User
from games.services.reviews import queue_review
from ratings.services.seeds import seed_newcomers
from tournaments.changes.repairing import pass_on_settings
from tournaments.entries.queries.places import has_check_in_begun
from tournaments.entries.services.waiting_list import fill_places
from tournaments.locking import lock_as_director, lock_wherever, log, require_unfinished, tell_screens
from tournaments.models import Entrant, Tournament
from tournaments.rounds.services.finishing import hand_to_ratings
from tournaments.setup.services.unused_players import delete_unused
from venue.copies.tables import GAMES
from venue.models import Loan
from venue.services.claims import take_the_rest
from venue.services.people import director_for
from web.refusals import BadInput, Conflict, Refusal


def link_path(loan: Loan) -> str:
    return reverse("venue:link", args=[loan.pk, Signer().sign(loan.subject, 0)])


def locked_loan(loan: Loan) -> Loan:
    """Its event is locked first, as for every other write to it."""
    if loan.tournament_id:
        lock_wherever(loan.tournament_id)
    fresh = Loan.objects.select_for_update(of=["self"]).select_related("club", "tournament__club").filter(pk=loan.pk)
    if (found := fresh.first()) is None:
        raise Conflict("link_revoked", _("This link has been revoked."))
    return found


def require_travels(tournament: Tournament) -> None:
    if tournament.is_rehearsal:
        raise Conflict("rehearsal", _("A rehearsal stays on the site where it was made."))
    if tournament.is_league:
        raise Conflict("league", _("A league stays on this site: its games are rated here as they are played."))
    if tournament.whereabouts:
        raise Conflict("borrowed", _("This event belongs to another site already."))


@transaction.atomic
def offer_event(*, actor: User, tournament: Tournament) -> Loan:
    """Asking again gives the same link. The event can be changed here until a laptop uses it."""
    tournament = lock_as_director(actor, tournament)
    require_travels(tournament)
    require_unfinished(tournament)
    if loan := tournament.loans.open().first():
        return loan
    log(actor, tournament, "loan.offered")
    return Loan.objects.create(club=tournament.club, tournament=tournament, is_home=True, author=actor)


@transaction.atomic
def offer_place(*, actor: User, club: Club) -> Loan:
    """A link by which a laptop can publish one event of its own in this club."""
    require_director(actor, club)
    if loan := club.loans.filter(tournament=None, state=Loan.State.OFFERED).first():
        return loan
    audit.record(actor, club, "loan.invited")
    return Loan.objects.create(club=club, is_home=True, author=actor)


@transaction.atomic
def revoke_offer(*, actor: User, loan: Loan) -> None:
    require_director(actor, loan.club)
    loan = locked_loan(loan)
    if loan.tournament and loan.state != Loan.State.OFFERED:
        raise Conflict("borrowed_already", _("A laptop has the event already. Recall it instead."))
    audit.record(actor, loan.club, "loan.revoked", subject=loan.tournament.subject if loan.tournament else "")
    loan.delete()


@transaction.atomic
def recall_event(*, actor: User, tournament: Tournament, reason: str) -> None:
    """Go on from the last copy. Whatever the laptop sends afterwards is refused."""
    require_director(actor, tournament.club)
    if not reason.strip():
        raise BadInput("reason_missing", _("Say why the event is being recalled."), field="reason")
    lock_wherever(tournament.pk)
    loan = tournament.loans.filter(is_home=True).last()
    if loan and loan.state == Loan.State.OUT:
        log(actor, tournament, "loan.recalled", reason=reason.strip())
        take_back(locked_loan(loan), Loan.State.RECALLED)
    elif loan and loan.state == Loan.State.OFFERED:
        revoke_offer(actor=actor, loan=loan)
    elif loan is None or loan.state != Loan.State.RECALLED:
        raise Conflict("not_lent", _("This event is not at a venue."))


def take_back(loan: Loan, state: Loan.State) -> None:
    """For services that hold the lock."""
    Tournament.objects.filter(pk=loan.event.pk).update(whereabouts=Tournament.Whereabouts.HERE, copied_at=None)
    loan.state, loan.tournament = state, lock_wherever(loan.event.pk)
    loan.save()
    loan.twins.all().delete()
    take_the_rest(loan)
    walk_ins = Entrant.objects.filter(division__tournament=loan.event, player__in=loan.added)
    for entrant in walk_ins.exclude(seed_rating=None).select_related("division"):
        # Where the pool does not take the desk's figure, they start as any newcomer does.
        with suppress(Refusal):
            seed = {entrant.player_id: entrant.seed_rating or 0}
            seed_newcomers(actor=director_for(loan), club=loan.club, ratings=seed, pool=entrant.division.rating_pool)
    delete_unused(loan.club, set(map(UUID, loan.added)))
    pass_on_settings(loan.event, {"name"})
    if not has_check_in_begun(loan.event):
        fill_places(loan.event)
    if loan.event.finished_at:
        hand_to_ratings(loan.event)
    for game in GAMES.rows_of(loan.event).filter(events__number=1, revision__gt=0):
        queue_review(game)
    tell_screens(loan.event)
