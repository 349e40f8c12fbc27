"""How this app's audit entries read."""

from django.utils.translation import ngettext

from clubs import audit
from clubs.models import AuditEntry


@audit.words("ratings.seeded")
def seeded(entry: AuditEntry) -> str:
    count = len(entry.after or ())
    told = ngettext("%(count)d player got a starting rating.", "%(count)d players got a starting rating.", count)
    return told % {"count": count}
