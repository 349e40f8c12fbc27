"""What a director does at the event's home: offering it, revoking the link, and taking the event back."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.doors import checked_already
from clubs.links import Signer
from clubs.models import Club, Player, User
from games.services.reviews import queue_review
from ratings.services.seeds import seed_newcomers
from ratings.services.unused_players import delete_unused
from tournaments.changes.door import changing, log
from tournaments.models import Entrant, Tournament, Trait
from tournaments.rounds.services.finishing import hand_to_ratings
from venue.copies.tables import GAMES
from venue.models import Loan
from venue.services.claims import take_the_rest
from venue.services.home_news import settle_entries
from venue.services.people import director_for
from venue.services.walk_ins import players_who_walked_in, seed_walk_ins
from web.refusals import BadInput, Conflict, Refusal


def link_path(loan: Loan) -> str:
    return reverse("venue:link", args=[loan.pk, Signer().sign(loan.subject, 0)])


def changing_wherever(tournament: Tournament) -> AbstractContextManager[Tournament]:
    """The door of an event on either site, whichever runs it. The caller has checked a link or the actor's role."""
    return changing(None, tournament, by=checked_already, needs=None, even_finished=True, even_away=True)


@contextmanager
def changing_loan(loan: Loan) -> Iterator[Loan]:
    """Open the door of the loan's event, if that has arrived, and give the loan as it now is."""
    fresh = Loan.objects.select_for_update(of=["self"]).select_related("club", "tournament__club").filter(pk=loan.pk)
    with changing_wherever(loan.tournament) if loan.tournament else transaction.atomic():
        if (found := fresh.first()) is None:
            raise Conflict("link_revoked", _("This link has been revoked."))
        yield found


def require_own(tournament: Tournament) -> None:
    if tournament.whereabouts:
        raise Conflict("borrowed", _("This event belongs to another site already."))


def offer_event(*, actor: User, tournament: Tournament) -> Loan:
    """Asking again gives the same link. The event can be changed here until a laptop uses it."""
    with changing(actor, tournament, needs=Trait.TRAVELS) as tournament:
        require_own(tournament)
        if loan := tournament.loans.open().first():
            return loan
        log(actor, tournament, "loan.offered")
        # A recalled laptop may go on under the new link, with the same walk-ins and the same questions about them.
        last = tournament.loans.last()
        is_recalled = last and last.state == Loan.State.RECALLED
        known = {name: getattr(last, name) for name in ("players", "added", "walk_ins") if is_recalled}
        return Loan.objects.create(club=tournament.club, tournament=tournament, is_home=True, author=actor, **known)


@transaction.atomic
def offer_place(*, actor: User, club: Club) -> Loan:
    """A link by which a laptop can publish one event of its own in this club."""
    require_director(actor, club)
    if loan := club.loans.filter(tournament=None, state=Loan.State.OFFERED).first():
        return loan
    audit.record(actor, club, "loan.invited")
    return Loan.objects.create(club=club, is_home=True, author=actor)


def revoke_offer(*, actor: User, loan: Loan) -> None:
    require_director(actor, loan.club)
    with changing_loan(loan) as loan:
        if loan.tournament and loan.state != Loan.State.OFFERED:
            raise Conflict("borrowed_already", _("A laptop has the event already. Recall it instead."))
        audit.record(actor, loan.club, "loan.revoked", subject=loan.tournament.subject if loan.tournament else "")
        loan.delete()


def recall_event(*, actor: User, tournament: Tournament, reason: str) -> None:
    """Go on from the last copy. Whatever the laptop sends afterwards is only listed."""
    require_director(actor, tournament.club)
    if not reason.strip():
        raise BadInput("reason_missing", _("Say why the event is being recalled."), field="reason")
    with changing_wherever(tournament):
        loan = tournament.loans.filter(is_home=True).last()
        if loan and loan.state == Loan.State.OUT:
            log(actor, tournament, "loan.recalled", reason=reason.strip())
            take_back(loan, Loan.State.RECALLED)
        elif loan and loan.state == Loan.State.OFFERED:
            revoke_offer(actor=actor, loan=loan)
        elif loan is None or loan.state != Loan.State.RECALLED:
            raise Conflict("not_lent", _("This event is not at a venue."))


def drop_unused_walk_ins(loan: Loan, among: Collection[str]) -> None:
    """One who was merged into a member stays, since the laptop still knows the member by that id."""
    if among:
        delete_unused(
            loan.club, set(Player.objects.filter(pk__in=among, merged_into=None).values_list("pk", flat=True))
        )


def take_back(loan: Loan, state: Loan.State) -> None:
    """For services that have the event's door open. It brings all that was not derived meanwhile up to date."""
    Tournament.objects.filter(pk=loan.event.pk).update(whereabouts=Tournament.Whereabouts.HERE, copied_at=None)
    loan.event.refresh_from_db()
    loan.state = state
    loan.save()
    loan.twins.all().delete()
    take_the_rest(loan)
    settle_entries(loan)
    seed_walk_ins(loan)
    members = players_who_walked_in(loan).values()
    entrants = Entrant.objects.filter(division__tournament=loan.event)
    walk_ins = entrants.filter(Q(player__in=loan.added) | Q(player__in=members))
    for entrant in walk_ins.exclude(seed_rating=None).select_related("division"):
        # It starts only those who have no rating. Where the pool refuses it, they start as any newcomer does.
        with suppress(Refusal):
            seed = {entrant.player_id: entrant.seed_rating or 0}
            seed_newcomers(actor=director_for(loan), club=loan.club, ratings=seed, pool=entrant.division.rating_pool)
    drop_unused_walk_ins(loan, loan.added)
    if loan.event.finished_at:
        hand_to_ratings(loan.event)
    for game in GAMES.rows_of(loan.event).filter(events__number=1, revision__gt=0):
        queue_review(game)
