"""Mail about an entry. It holds nothing that the entrant typed, so a stranger cannot send their own words in it."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from clubs.mail.outbox import MOST_TO_AN_ADDRESS_A_DAY, Recipient, tell
from clubs.mail.wording import filled, paragraphs
from clubs.models import Letter
from tournaments.links import sign_up_path
from tournaments.models import SignUp
from web.addresses import address_for_mail

PLACED = _("You have a place at %(event)s.")
WAITING = _("You are on the waiting list for %(event)s.")
MOVED_UP = _("A place has come free, and it is yours: %(event)s.")
LINK = _("See, change or withdraw the entry through this private link. If it is not yours, withdraw it.")


def write(sign_up: SignUp, news: StrOrPromise, *, by_visitor: bool) -> None:
    event = sign_up.tournament
    news = filled(news, event=event.name)
    how_to_pay = event.how_to_pay if sign_up.state == SignUp.State.PLACED else ""
    body = paragraphs(news, LINK, address_for_mail() + sign_up_path(sign_up), how_to_pay, event.contact)
    recipient = Recipient(sign_up.email, sign_up.language, reader=Letter.reader_for(sign_up))
    tell(recipient, event.club, news, body, by_visitor=by_visitor)


def confirm(sign_up: SignUp, *, by_visitor: bool = True) -> None:
    write(sign_up, WAITING if sign_up.state == SignUp.State.WAITING else PLACED, by_visitor=by_visitor)


def tell_of_place(sign_up: SignUp) -> None:
    """An entry moves up only once, so this needs a limit only where one address has many that nobody accepted."""
    unaccepted = sign_up.tournament.sign_ups.exclude(state=SignUp.State.ACCEPTED)
    is_one_of_many = unaccepted.filter(email__iexact=sign_up.email).count() > MOST_TO_AN_ADDRESS_A_DAY
    write(sign_up, MOVED_UP, by_visitor=is_one_of_many)
