"""Mail about entries. Each letter names whom it is about, and has no other words of the entrant's."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Case, F, Q, Value, When
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from clubs.links import Signer
from clubs.mail.outbox import Notice, Recipient, tell, tell_each
from clubs.mail.setting_up import has_mail
from clubs.mail.wording import paragraphs
from clubs.models import Letter
from clubs.privacy.masking import shown
from tournaments.entries.queries.recipients import Readers, money, name_in_a_letter
from tournaments.entries.queries.statuses import EntryStatus, statuses_of
from tournaments.fees import FeeAccount
from tournaments.links import sign_up_path
from tournaments.models import EntryGroup, SignUp, Tournament
from web.addresses import address_for_mail, is_only_for_this_laptop


class News(NamedTuple):
    subject: StrOrPromise
    line: StrOrPromise


PLACED = News(_("You have a place at %(event)s."), _("%(name)s has a place."))
MOVED_UP = News(_("A place has come free, and it is yours: %(event)s."), _("%(name)s now has a place."))
WAITING = News(
    _("You are on the waiting list for %(event)s."), _("%(name)s is number %(position)d on the waiting list.")
)
GONE = News(_("No longer entered: %(event)s."), _("%(name)s is no longer entered."))
OF_SEVERAL = _("Your entries for %(event)s")
LINK = _("See, change or withdraw the entry through this private link. If it is not yours, withdraw it.")
GROUPS_LINK = _("See, change or withdraw the entries through this private link. If they are not yours, withdraw them.")
# `state_of`, for the database.
STATE = Case(
    When(Q(state__in=SignUp.GONE) | Q(entrant__is_withdrawn=True), then=Value(SignUp.State.WITHDRAWN.value)),
    When(state=SignUp.State.WAITING, then=Value(SignUp.State.WAITING.value)),
    default=Value(SignUp.State.PLACED.value),
)


class Item(NamedTuple):
    """One person's line in a letter."""

    news: News
    name: str
    account: FeeAccount
    position: int | None = None

    @property
    def line(self) -> str:
        told = self.news.line % {"name": name_in_a_letter(self.name), "position": self.position}
        sums = {name: money(getattr(self.account, name)) for name in ("fee", "paid", "to_pay")}
        if self.news == GONE:
            about_money = _("Ask the organiser about the %(paid)s that was paid.") if self.account.paid else ""
        elif not self.account.fee:
            about_money = ""
        elif not self.account.to_pay:
            about_money = _("The fee of %(fee)s is paid.")
        elif self.account.paid:
            about_money = _("The fee is %(fee)s, of which %(to_pay)s is still to pay.")
        else:
            about_money = _("The fee is %(fee)s.")
        return f"{told} {str(about_money) % sums}".strip()


class Writer:
    def __init__(self, event: Tournament) -> None:
        self.event = event
        self.site, self.signer = address_for_mail(), Signer()
        self.texts = {name: shown(event, name) for name in ("venue", "how_to_pay", "contact")}

    def link_to(self, entry: SignUp | EntryGroup | None) -> StrOrPromise:
        if entry is None or is_only_for_this_laptop(self.site):
            return ""
        return paragraphs(
            LINK if isinstance(entry, SignUp) else GROUPS_LINK, self.site + sign_up_path(entry, self.signer)
        )

    def notice(self, recipient: Recipient, items: Sequence[Item], entry: SignUp | EntryGroup | None = None) -> Notice:
        """`entry` is what its link opens."""
        event, news = self.event, {item.news for item in items}
        with translation.override(recipient.language or translation.get_language()):
            days = " – ".join(map(date_format, dict.fromkeys([event.starts_on, event.last_day])))
            body = paragraphs(
                "\n".join(filter(None, [event.name, days, self.texts["venue"]])),
                "\n".join(item.line for item in items),
                self.link_to(None if news == {GONE} else entry),
                self.texts["how_to_pay"] if news & {PLACED, MOVED_UP} else "",
                self.texts["contact"],
            )
            subject = items[0].news.subject if len(items) == 1 else OF_SEVERAL
            return Notice(recipient, subject % {"event": event.name}, str(body))


def news_of(status: EntryStatus) -> News:
    if status.state == SignUp.State.PLACED:
        return MOVED_UP if status.sign_up.told == SignUp.State.WAITING else PLACED
    return WAITING if status.stands else GONE


def write_about(event: Tournament, statuses: Sequence[EntryStatus]) -> None:
    """A group's entries share one letter, but for any that has an address of its own."""
    readers, writer = Readers(event), Writer(event)
    recipients: dict[SignUp | EntryGroup, Recipient] = {}
    items: dict[SignUp | EntryGroup, list[Item]] = defaultdict(list)
    new: set[SignUp | EntryGroup] = set()
    written: set[object] = set()
    for status in statuses:
        entry: SignUp | EntryGroup = status.sign_up
        recipient, group = readers.of(status.sign_up), status.sign_up.group
        # Two entries of a player who was merged are one place, and need one letter.
        if (told := (status.account.payer, recipient.address.lower(), status.state)) in written:
            continue
        written.add(told)
        if group and recipient.address.lower() == group.email.lower():
            entry = group
        recipients.setdefault(
            entry, recipient._replace(reader=Letter.reader_for(entry)) if entry == group else recipient
        )
        items[entry].append(Item(news_of(status), recipient.name, status.account, status.position))
        if not status.sign_up.told:
            new.add(entry)
    notices = {entry: writer.notice(recipients[entry], its, entry) for entry, its in items.items()}
    tell_each(event.club, [notice for entry, notice in notices.items() if entry not in new])
    for recipient, subject, body in (notices[entry] for entry in new):
        tell(recipient, event.club, subject, body, by_visitor=True)


def tell_of_folding(event: Tournament, entry: SignUp) -> None:
    """To the sender whose address was not kept, and whose link now changes nothing."""
    told = _("%(name)s was entered twice, and is still entered. The organiser has kept the other entry.")
    with translation.override(entry.language or translation.get_language()):
        body = paragraphs(event.name, told % {"name": name_in_a_letter(entry.name)}, shown(event, "contact"))
        subject, text = OF_SEVERAL % {"event": event.name}, str(body)
    tell(Recipient(entry.email, entry.language, entry.name, Letter.reader_for(entry)), event.club, subject, text)


def tell_of_changes(event: Tournament) -> None:
    """Write to whoever has entered, or has gained or lost a place, since their last letter.

    Someone who withdraws once play has begun has said so at the desk, and needs no letter.
    """
    changed = event.sign_ups.annotate(now=STATE).exclude(told=F("now"))
    if not (states := dict(changed.values_list("pk", "now"))):
        return
    if has_mail() and not event.finished_at:
        has_begun = event.has_begun()
        statuses = (status for status in statuses_of(event) if status.sign_up.pk in states)
        write_about(
            event, [one for one in statuses if not (has_begun and one.sign_up.told) or news_of(one) == MOVED_UP]
        )
    for state in set(states.values()):
        SignUp.objects.filter(pk__in=[pk for pk in states if states[pk] == state]).update(told=state)
