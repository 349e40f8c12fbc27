"""How changes of plan read in the log."""

from typing import Any

from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from clubs import audit
from clubs.models import AuditEntry
from tournaments.models import Division, Round


def setting(model: type[Model], name: str, value: Any) -> str:
    field: Any = model._meta.get_field(name)
    if isinstance(value, bool):
        return str(_("yes") if value else _("no"))
    return str(_("no limit") if value is None else dict(field.flatchoices).get(value, value))


def changes(model: type[Model], entry: AuditEntry) -> dict[str, Any]:
    told = (
        _("%(setting)s: from %(old)s to %(new)s")
        % {
            "setting": getattr(model._meta.get_field(name), "verbose_name", name),
            "old": setting(model, name, entry.before[name]),
            "new": setting(model, name, value),
        }
        for name, value in entry.after.items()
    )
    return {**entry.about, "changes": "; ".join(told)}


def round_changed(entry: AuditEntry) -> str:
    return _("Round %(round)d of division %(division)s was changed. %(changes)s.") % changes(Round, entry)


def rules_changed(entry: AuditEntry) -> str:
    return _("The pairing rules of division %(division)s were changed. %(changes)s.") % changes(Division, entry)


MESSAGES: audit.Messages = {
    "round.changed": round_changed,
    "pairing_rules.changed": rules_changed,
    "round.added": _("Round %(round)d was added to division %(division)s."),
    "round.dropped": _("Round %(round)d was dropped from division %(division)s."),
    "plan.proposed": _("Division %(division)s took the proposed plan."),
    "pair.forced": _("%(pair)s was fixed for round %(round)d."),
    "pair.forbidden": _("%(pair)s are to be kept apart."),
    "pair.freed": _("The rule for %(pair)s was removed."),
    "round.paired_by_hand": _("Round %(round)d of division %(division)s was paired by hand."),
    "draft.relaxed": _("The limits were relaxed for round %(round)d of division %(division)s."),
}
