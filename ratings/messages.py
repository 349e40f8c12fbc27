"""How this app's audit entries read."""

from collections.abc import Callable

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from clubs import audit
from clubs.models import AuditEntry


def seeded(entry: AuditEntry) -> str:
    count = len(entry.after or ())
    told = ngettext("%(count)d player got a starting rating.", "%(count)d players got a starting rating.", count)
    return told % {"count": count}


def decision(of_own_games: StrOrPromise, of_a_clubs: StrOrPromise) -> Callable[[AuditEntry], str]:
    """An association's log names the club whose games they are. The club's own log need not."""
    return lambda entry: str(of_a_clubs if "club" in entry.about else of_own_games) % entry.about


MESSAGES: audit.Messages = {
    "pool.created": _("The rating pool %(pool)s was made."),
    "pool.changed": _("The rating pool %(pool)s was changed. Its system is %(system)s."),
    "pool.offered": _("%(club)s was invited to share %(pool)s."),
    "pool.joined": _("The club now shares %(pool)s."),
    "pool.left": _("The club no longer shares %(pool)s."),
    "pool.club_removed": _("%(club)s no longer shares %(pool)s."),
    "pool.made_main": _("%(pool)s became the main rating pool."),
    "rating.adjusted": _("The rating of %(name)s was set to %(rating)s as of %(date)s."),
    "approval.required": _("Clubs' events now count once they are approved."),
    "approval.dropped": _("Clubs' events now count without approval."),
    "period.approved": decision(
        _("The association approved the games of %(date)s."), _("The games of %(club)s on %(date)s were approved.")
    ),
    "period.sent_back": decision(
        _("The association sent back the games of %(date)s."), _("The games of %(club)s on %(date)s were sent back.")
    ),
    "period.taken_off": _("%(club)s took its approved games of %(date)s off the list: %(event)s."),
    "period.sent_again": _("The games of %(date)s were sent to be rated again."),
    "history.brought": _("The rated games of %(club)s joined the association's list."),
    "history.declined": _("%(club)s is on the association's list without its earlier games."),
    "list.published": _("The list of %(date)s was published."),
    "member.introduced": _("%(name)s was introduced to %(club)s."),
    "report.closed": _("A report of a wrong result was dealt with."),
    "ratings.list_stored": _("The list %(label)s of %(date)s was imported."),
    "ratings.seeded": seeded,
}
