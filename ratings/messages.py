"""How this app's audit entries read."""

from django.utils.translation import gettext_lazy, ngettext

from clubs import audit
from clubs.models import AuditEntry


def seeded(entry: AuditEntry) -> str:
    count = len(entry.after or ())
    told = ngettext("%(count)d player got a starting rating.", "%(count)d players got a starting rating.", count)
    return told % {"count": count}


MESSAGES: audit.Messages = {
    "pool.created": gettext_lazy("The rating pool %(pool)s was made."),
    "pool.changed": gettext_lazy("The rating pool %(pool)s was changed. Its system is %(system)s."),
    "pool.offered": gettext_lazy("%(club)s was invited to share %(pool)s."),
    "pool.joined": gettext_lazy("The club now shares %(pool)s."),
    "pool.left": gettext_lazy("The club no longer shares %(pool)s."),
    "pool.club_removed": gettext_lazy("%(club)s no longer shares %(pool)s."),
    "pool.made_main": gettext_lazy("%(pool)s became the main rating pool."),
    "rating.adjusted": gettext_lazy("The rating of %(name)s was set to %(rating)s as of %(date)s."),
    "report.closed": gettext_lazy("A report of a wrong result was dealt with."),
    "ratings.list_stored": gettext_lazy("The list %(label)s of %(date)s was imported."),
    "ratings.seeded": seeded,
}
