"""How this app's audit entries read."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import audit
from clubs.models import AuditEntry
from games.scores import result_line, scoreline

audit.words_as("game.started", gettext_lazy("Game %(game)s was started."))
audit.words_as("game.fixed", gettext_lazy("Move %(number)d of game %(game)s was changed."))
audit.words_as("game.undone", gettext_lazy("Move %(number)d of game %(game)s was undone."))
audit.words_as("game.redone", gettext_lazy("Move %(number)d of game %(game)s was put back."))
audit.words_as("game.highlights", gettext_lazy("The bingos and best words noted for game %(game)s were replaced."))
audit.words_as("game.recounted", gettext_lazy("Game %(game)s was recounted."))
audit.words_as("game.link_revoked", gettext_lazy("The scoresheet of game %(game)s got a new link."))
audit.words_as("games.imported", gettext_lazy("Games were imported from GCG files: %(count)d."))
audit.words_as("rules.saved", gettext_lazy("The rules “%(name)s” were saved."))
audit.words_as("rules.deleted", gettext_lazy("The rules “%(name)s” were deleted."))
audit.words_as("words.chosen", gettext_lazy("The word list “%(name)s” was chosen."))
audit.words_as("words.deleted", gettext_lazy("The word list “%(name)s” was deleted."))


@audit.words("game.deleted")
def game_deleted(entry: AuditEntry) -> str:
    facts = {"game": entry.about["game"], "scores": scoreline(entry.about["names"], entry.about["scores"])}
    return _("Game %(game)s was deleted: %(scores)s.") % facts


@audit.words("result.recorded")
def result_recorded(entry: AuditEntry) -> str:
    names = entry.about["names"]
    facts = {
        side: result_line(names, result["scores"], result["places"]) if result and any(result["places"]) else ""
        for side, result in (("before", entry.before), ("after", entry.after))
    }
    if not facts["after"]:
        told = _("The result %(before)s was taken back.") % facts
    elif facts["before"]:
        told = _("%(before)s was corrected to %(after)s.") % facts
    else:
        told = f"{facts['after']}."
    if (entry.after or {}).get("ending") == "provisional":
        told = _("Provisional: %(told)s") % {"told": told}
    return at_table(entry, told)


@audit.words("result.claimed")
def result_claimed(entry: AuditEntry) -> str:
    names, seat = entry.about["names"], entry.about["seat"]
    facts = {"scores": scoreline(names, entry.about["scores"]), "name": "" if seat is None else names[seat]}
    return at_table(entry, (_("%(scores)s was sent in.") if seat is None else _("%(name)s sent %(scores)s.")) % facts)


@audit.words("claim.withdrawn")
def claim_withdrawn(entry: AuditEntry) -> str:
    return at_table(entry, _("The scoresheet changed, so the totals that it had sent were withdrawn."))


@audit.words("claims.overruled")
def claims_overruled(entry: AuditEntry) -> str:
    return at_table(entry, _("The dispute was settled."))


def at_table(entry: AuditEntry, told: str) -> str:
    if "round" in entry.about:
        return _("Round %(round)d, table %(table)d: %(told)s") % {**entry.about, "told": told}
    return told
