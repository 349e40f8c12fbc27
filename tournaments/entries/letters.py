"""Mail about an entry. It holds nothing that the entrant typed, so a stranger cannot send their own words in it."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from clubs.links import Signer
from clubs.mail.outbox import MOST_TO_AN_ADDRESS_A_DAY, Notice, Recipient, tell, tell_each
from clubs.mail.wording import filled, paragraphs
from clubs.models import Letter
from clubs.privacy.masking import share_masks, shown
from tournaments.links import sign_up_path
from tournaments.models import SignUp, Tournament
from web.addresses import address_for_mail, is_only_for_this_laptop

PLACED = _("You have a place at %(event)s.")
WAITING = _("You are on the waiting list for %(event)s.")
MOVED_UP = _("A place has come free, and it is yours: %(event)s.")
LINK = _("See, change or withdraw the entry through this private link. If it is not yours, withdraw it.")


def notice_for(sign_up: SignUp, news: StrOrPromise, site: str, signer: Signer) -> Notice:
    event = sign_up.tournament
    news = filled(news, event=event.name)
    how_to_pay = shown(event, "how_to_pay") if sign_up.state == SignUp.State.PLACED else ""
    link = "" if is_only_for_this_laptop(site) else paragraphs(LINK, site + sign_up_path(sign_up, signer))
    body = paragraphs(news, link, how_to_pay, shown(event, "contact"))
    return Notice(Recipient(sign_up.email, sign_up.language, reader=Letter.reader_for(sign_up)), news, body)


def write(sign_up: SignUp, news: StrOrPromise, *, by_visitor: bool) -> None:
    recipient, subject, body = notice_for(sign_up, news, address_for_mail(), Signer())
    tell(recipient, sign_up.tournament.club, subject, body, by_visitor=by_visitor)


def confirm(sign_up: SignUp, *, by_visitor: bool = True) -> None:
    write(sign_up, WAITING if sign_up.state == SignUp.State.WAITING else PLACED, by_visitor=by_visitor)


def tell_of_places(event: Tournament, moved_up: Sequence[SignUp]) -> None:
    """An entry moves up only once, so this needs a limit only where one address has many that nobody accepted."""
    if not moved_up:
        return
    unaccepted = event.sign_ups.exclude(state__in=SignUp.ONCE_ACCEPTED).values_list("email", flat=True)
    entries_by_address = Counter(address.lower() for address in unaccepted)
    site, signer = address_for_mail(), Signer()
    share_masks([sign_up.tournament for sign_up in moved_up])
    notices = []
    for sign_up in moved_up:
        if entries_by_address[sign_up.email.lower()] > MOST_TO_AN_ADDRESS_A_DAY:
            write(sign_up, MOVED_UP, by_visitor=True)
        else:
            notices.append(notice_for(sign_up, MOVED_UP, site, signer))
    tell_each(event.club, notices)
