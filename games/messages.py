"""How this app's audit entries read."""

from collections.abc import Callable

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from clubs import audit
from clubs.models import AuditEntry
from games.scores import result_line, scoreline


def game_deleted(entry: AuditEntry) -> str:
    facts = {"game": entry.about["game"], "scores": scoreline(entry.about["names"], entry.about["scores"])}
    return _("Game %(game)s was deleted: %(scores)s.") % facts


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


def result_claimed(entry: AuditEntry) -> str:
    names, seat = entry.about["names"], entry.about["seat"]
    facts = {"scores": scoreline(names, entry.about["scores"]), "name": "" if seat is None else names[seat]}
    return at_table(entry, (_("%(scores)s was sent in.") if seat is None else _("%(name)s sent %(scores)s.")) % facts)


def claim_withdrawn(entry: AuditEntry) -> str:
    return at_table(entry, str(_("The scoresheet changed, so the totals that it had sent were withdrawn.")))


def claims_overruled(entry: AuditEntry) -> str:
    return at_table(entry, str(_("Scores that had been sent in were set aside.")))


def at_table(entry: AuditEntry, told: str) -> str:
    if "round" in entry.about:
        return _("Round %(round)d, table %(table)d: %(told)s") % {**entry.about, "told": told}
    return told


def with_table(sentence: StrPromise) -> Callable[[AuditEntry], str]:
    return lambda entry: at_table(entry, str(sentence) % entry.about)


MESSAGES: audit.Messages = {
    "game.started": _("Game %(game)s was started."),
    "game.typed_up": with_table(_("Game %(game)s was typed up from paper.")),
    "game.retyped": with_table(_("The paper sheet of game %(game)s was changed.")),
    "game.recount_declined": with_table(
        _("The result of game %(game)s stands, though its sheet recounts differently.")
    ),
    "game.fixed": with_table(_("Move %(number)d of game %(game)s was changed.")),
    "game.undone": with_table(_("Move %(number)d of game %(game)s was undone.")),
    "game.redone": with_table(_("Move %(number)d of game %(game)s was put back.")),
    "game.highlights": _("The bingos and best words noted for game %(game)s were replaced."),
    "game.recounted": with_table(_("Game %(game)s was recounted.")),
    "game.link_revoked": _("The scoresheet of game %(game)s got a new link."),
    "games.imported": _("Games were imported from GCG files: %(count)d."),
    "game.dated": _("Game %(game)s was dated %(date)s."),
    "game.attached": _("Game %(game)s was given the moves of an imported game."),
    "rules.chosen": _("The club now usually plays %(name)s."),
    "rules.saved": _("The rules “%(name)s” were saved."),
    "rules.deleted": _("The rules “%(name)s” were deleted."),
    "words.chosen": _("The word list “%(name)s” was chosen."),
    "words.deleted": _("The word list “%(name)s” was deleted."),
    "game.deleted": game_deleted,
    "result.recorded": result_recorded,
    "result.claimed": result_claimed,
    "claim.withdrawn": claim_withdrawn,
    "claims.overruled": claims_overruled,
}
