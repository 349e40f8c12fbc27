"""How this app's audit entries read."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from clubs import audit
from clubs.models import AuditEntry

MOST_NAMED = 3


def entrants_added(entry: AuditEntry) -> str:
    names = entry.about["names"]
    facts = {**entry.about, "names": ", ".join(names), "count": len(names)}
    if len(names) <= MOST_NAMED:
        return _("Entered in division %(division)s: %(names)s.") % facts
    told = ngettext(
        "%(count)d player entered division %(division)s.",
        "%(count)d players entered division %(division)s.",
        len(names),
    )
    return told % facts


def entrant_reassigned(entry: AuditEntry) -> str:
    about = entry.about
    if about["is_exchange"]:
        told = [_("%(name)s and %(other)s had been taken for each other. Each now has the other's games.")]
    elif about["is_new"]:
        told = [_("A new member, %(name)s, takes the place and the games that were put down to %(other)s.")]
    else:
        told = [_("%(name)s takes the place and the games that were put down to %(other)s.")]
    told.append(
        _("Any entry form and payments go too.") if about["with_entry"] else _("Any entry form and payments stay.")
    )
    return " ".join(sentence % {"name": about["name"], "other": about["other"]} for sentence in told)


def fixture_dated(entry: AuditEntry) -> str:
    day = date_format(date.fromisoformat(entry.about["date"]))
    facts = {"fixture": " – ".join(entry.about.get("names", ())) or _("A fixture"), "date": day}
    return _("%(fixture)s is now dated %(date)s.") % facts


MESSAGES: audit.Messages = {
    "tournament.created": _("%(name)s was set up."),
    "sign_up.opened": _("Sign-up is open."),
    "sign_up.closed": _("Sign-up is closed."),
    "sign_ups.removed": _("Entries moved to Withdrawn: %(count)d."),
    "sign_ups.cleared": _("Entries deleted for good: %(count)d."),
    "sign_ups.paid": _("The payments of some entries were changed."),
    "sign_up.changed": _("%(name)s changed their entry."),
    "sign_up.withdrawn": _("%(name)s withdrew."),
    "sign_up.made_one": _("Someone had entered twice, and the two entries were made one."),
    "sign_up.folded": _("Someone had entered twice, and the two entries were made one."),
    "sign_up.accepted_by_itself": _("The next entry was accepted by itself, as the entry form's settings allow."),
    "fee.paid": _("%(name)s paid %(amount)s."),
    "fee.returned": _("%(name)s was given back %(amount)s."),
    "fee.set": _("The fee of %(name)s is now %(amount)s."),
    "sign_up.link_revoked": _("An entry has a new link; the old one no longer works."),
    "division.added": _("Division %(division)s was added."),
    "division.changed": _("Division %(division)s was changed."),
    "division.removed": _("Division %(division)s was removed."),
    "fixture.dated": fixture_dated,
    "tournament.finished": _("%(name)s was finished."),
    "tournament.reopened": _("%(name)s was reopened."),
    "tournament.deleted": _("%(name)s was deleted."),
    "rehearsal.discarded": _("%(name)s was deleted."),
    "copy.left_out": _("Left out, as no longer members: %(names)s."),
    "announcement.changed": _("The announcement was changed."),
    "entrant.removed": _("%(name)s was taken off the list of players."),
    "entrant.reassigned": entrant_reassigned,
    "entrant.checked_in": _("%(name)s checked in."),
    "entrant.checked_out": _("%(name)s is not here after all."),
    "entrant.paid": _("%(name)s paid."),
    "entrant.unpaid": _("%(name)s has not paid after all."),
    "link.revoked": _("%(name)s has a new QR code; the old one no longer works."),
    "tablet.revoked": _("The check-in tablet has a new link; the old one no longer works."),
    "codes.printed": _("QR codes were printed for %(address)s."),
    "round.paired": _("Round %(round)d of division %(division)s was paired as a draft."),
    "round.published": _("Round %(round)d of division %(division)s was published."),
    "round.started": _("Round %(round)d of division %(division)s was started."),
    "round.kept": _("Round %(round)d of division %(division)s keeps its pairings."),
    "round.unpublished": _("Round %(round)d of division %(division)s was taken back, to be paired again."),
    "draft.swapped": _("%(one)s and %(other)s changed places in the draft of round %(round)d."),
    "clock.paused": _("The clock of round %(round)d was paused."),
    "clock.resumed": _("The clock of round %(round)d was resumed."),
    "clock.shortened": _("Round %(round)d was shortened by %(minutes)d min."),
    "clock.extended": _("Round %(round)d was extended by %(minutes)d min."),
    "entrants.added": entrants_added,
    "tournament.sent_for_rating": _("The results were sent to %(federation)s for rating."),
    "import.stored": _("Imported %(name)s."),
    "upgrade.table_moved": _(
        "The upgrade moved a game of round %(round)d from table %(table)d to the free table %(new)d."
    ),
    "upgrade.game_set_aside": _(
        "The upgrade took the game of round %(round)d, table %(table)d out of the event, because it seated someone "
        "twice. Its scores were %(scores)s. If it was played, enter it again under Repairs."
    ),
    "upgrade.entry_passed_on": _(
        "The upgrade gave the entry of a merged player to the player that they were merged into."
    ),
}
