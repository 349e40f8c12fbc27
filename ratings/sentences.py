"""How this app's audit entries read."""

from django.utils.translation import gettext_lazy, ngettext

from clubs import audit
from clubs.models import AuditEntry

audit.words_as("pool.created", gettext_lazy("The rating pool %(pool)s was made."))
audit.words_as("pool.changed", gettext_lazy("The rating pool %(pool)s was changed. Its system is %(system)s."))
audit.words_as("pool.offered", gettext_lazy("%(club)s was invited to share %(pool)s."))
audit.words_as("pool.joined", gettext_lazy("The club now shares %(pool)s."))
audit.words_as("pool.left", gettext_lazy("The club no longer shares %(pool)s."))
audit.words_as("pool.club_removed", gettext_lazy("%(club)s no longer shares %(pool)s."))
audit.words_as("pool.made_main", gettext_lazy("%(pool)s became the main rating pool."))
audit.words_as("rating.adjusted", gettext_lazy("The rating of %(name)s was set to %(rating)s as of %(date)s."))
audit.words_as("report.closed", gettext_lazy("A report of a wrong result was dealt with."))
audit.words_as("ratings.list_stored", gettext_lazy("The list %(label)s of %(date)s was imported."))


@audit.words("ratings.seeded")
def seeded(entry: AuditEntry) -> str:
    count = len(entry.after or ())
    told = ngettext("%(count)d player got a starting rating.", "%(count)d players got a starting rating.", count)
    return told % {"count": count}
