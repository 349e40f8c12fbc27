"""How a borrowed event leaves the laptop."""

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import User
from jobs.models import Job
from ratings.services.unused_players import delete_unused
from tournaments.changes.door import changing, log
from tournaments.models import Round, Tournament
from tournaments.rounds.services.finishing import hand_to_ratings
from venue.copies.envelope import Message
from venue.copies.packing import Packer, since
from venue.copies.tables import GAMES, LOG
from venue.models import Loan
from venue.services.exchanging import holder_secret, next_copy, start_afresh, start_exchanging
from web.refusals import Conflict


def borrowed(actor: User, tournament: Tournament) -> Loan:
    require_director(actor, tournament.club)
    if (loan := tournament.loans.filter(is_home=False).last()) is None:
        raise Conflict("not_borrowed", _("This event was not borrowed from another site."))
    return loan


def hand_back(*, actor: User, tournament: Tournament) -> Job:
    """From now on it cannot be changed here. When the job is done, it can be at its home."""
    with changing(actor, tournament, needs=None, even_finished=True, even_away=True) as tournament:
        loan = borrowed(actor, tournament)
        if loan.state in (Loan.State.RECALLED, Loan.State.TAKEN):
            raise Conflict("recalled", _("The event was recalled by its home."))
        if loan.state == Loan.State.OUT:
            log(actor, tournament, "loan.returned")
            Loan.objects.filter(pk=loan.pk).update(state=Loan.State.RETURNING)
            Tournament.objects.filter(pk=tournament.pk).update(whereabouts=Tournament.Whereabouts.GIVEN_BACK)
        return start_exchanging(loan)


def send_again(*, actor: User, tournament: Tournament) -> Job:
    """For a home that was restored after the hand-back. One that has it all already changes nothing."""
    with changing(actor, tournament, needs=None, even_finished=True, even_away=True) as tournament:
        loan = borrowed(actor, tournament)
        if loan.state in Loan.OPEN_STATES:
            return start_exchanging(loan)
        Loan.objects.filter(pk=loan.pk).update(state=Loan.State.RETURNING, sent_mark="")
        return start_afresh(loan)


def note_stored(*, actor: User, tournament: Tournament) -> None:
    """The director has seen the home store the last copy, which went by file. It can still be sent again."""
    with changing(actor, tournament, needs=None, even_finished=True, even_away=True) as tournament:
        returning = Loan.objects.filter(pk=borrowed(actor, tournament).pk, state=Loan.State.RETURNING)
        returning.update(state=Loan.State.RETURNED, trouble="", trouble_code="", news={})


def copy_as_file(*, actor: User, tournament: Tournament) -> Message:
    loan = borrowed(actor, tournament)
    heading, rows, _mark = next_copy(loan)
    copy = heading | {"base": None} | since({}, rows)
    return {
        "loan": str(loan.pk),
        "holder": holder_secret(loan.link),
        "made_at": timezone.now().isoformat(),
        "copy": copy,
    }


def keep_here(*, actor: User, tournament: Tournament) -> None:
    """For an event whose home is gone for good. It becomes this site's own, and is rated here."""
    with changing(actor, tournament, needs=None, even_finished=True, even_away=True) as tournament:
        loan = borrowed(actor, tournament)
        if loan.state not in Loan.OPEN_STATES or not loan.trouble:
            raise Conflict("home_answers", _("The event's home answers, so hand it back instead."))
        tournament.loans.all().delete()
        tournament.whereabouts, tournament.web_address = Tournament.Whereabouts.HERE, ""
        tournament.save(update_fields=["whereabouts", "web_address"])
        log(actor, tournament, "loan.kept")
        if tournament.finished_at:
            hand_to_ratings(tournament)


def remove_given_back(*, actor: User, tournament: Tournament) -> None:
    """With its log, and with those of its players for whom the laptop has no other use."""
    with changing(actor, tournament, needs=None, even_finished=True, even_away=True) as tournament:
        loan, club = borrowed(actor, tournament), tournament.club
        if loan.state in Loan.OPEN_STATES:
            raise Conflict("still_borrowed", _("The event's home does not have it again yet."))
        guests = {player.pk for player in Packer(loan).players}
        games = list(GAMES.rows_of(tournament).values_list("pk", flat=True))
        LOG.rows_of(tournament).delete()
        audit.record(actor, club, "tournament.deleted", about={"name": tournament.name})
        Round.objects.filter(division__tournament=tournament).delete()
        club.games.filter(pk__in=games).delete()
        tournament.delete()
        if club.is_guest:  # A club that was founded here keeps its members.
            delete_unused(club, guests)
