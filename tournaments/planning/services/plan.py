"""Changing the plan: the number of rounds, how each is paired, and a division's pairing rules."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _

from clubs.models import AuditEntry, User
from tournaments.changes.door import changing, log
from tournaments.changes.refusals import division_gone
from tournaments.models import Division, Round, Trait
from tournaments.models.plans import DIVISION_SETTINGS, ROUND_SETTINGS
from tournaments.planning.queries.plans import is_following, planned_rounds
from web.refusals import BadInput, Conflict

MOST_ROUNDS = 100


def check_rounds(rounds: int) -> None:
    if not 1 <= rounds <= MOST_ROUNDS:
        detail = _("A tournament has 1 to %(most)d rounds.") % {"most": MOST_ROUNDS}
        raise BadInput("bad_rounds", detail, field="rounds")


@contextmanager
def changing_division(actor: User, division: Division, needs: Trait | None = Trait.ROUNDS) -> Iterator[Division]:
    """Open the event's door, and give the division as it now is."""
    with changing(actor, division.tournament, needs=needs) as tournament:
        if (fresh := tournament.divisions.filter(pk=division.pk).first()) is None:
            raise division_gone()
        yield fresh


def division_in(entry: AuditEntry) -> Division:
    division = Division.objects.filter(pk=entry.about["division_id"]).first()
    if division is None:
        raise changed_since()
    return division


def changed_since() -> Conflict:
    return Conflict("changed_since", _("The plan has changed since then. Undo the later change first."))


def log_change(actor: User, division: Division, action: str, about: Mapping[str, Any] = {}, **facts: Any) -> AuditEntry:
    about = {"division": division.name, "division_id": str(division.pk), **about}
    return log(actor, division.tournament, action, about=about, **facts)


def unpublished_round(division: Division, number: int) -> Round:
    round_ = division.rounds.filter(number=number).first()
    if round_ is None:
        raise Conflict("stale_page", _("The rounds have changed since this page was opened. Look again."))
    if round_.is_published:
        raise Conflict("already_published", _("Round %(round)d is published already.") % {"round": number})
    return round_


def values_of(row: Model, names: Collection[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def assign(row: Model, allowed: Collection[str], settings: Mapping[str, Any]) -> dict[str, Any]:
    """Check and set these settings. Return the old values of those that changed."""
    before = {}
    for name, value in settings.items():
        if name not in allowed:
            raise BadInput("unknown_setting", _("There is no setting called %(name)s.") % {"name": name})
        field: Any = row._meta.get_field(name)
        try:
            cleaned = field.clean(value, row)
        except ValidationError as error:
            raise BadInput("bad_setting", f"{field.verbose_name}: {' '.join(error.messages)}", field=name) from None
        if cleaned != getattr(row, name):
            before[name] = getattr(row, name)
            setattr(row, name, cleaned)
    return before


def follow_proposal(division: Division) -> None:
    """Store the plan that is proposed for the field as it now is. For services that hold the lock."""
    if division.follows_proposal and is_following(division, rounds := planned_rounds(division)):
        Round.objects.bulk_update(rounds, ROUND_SETTINGS)


def set_following(division: Division, follows: bool) -> None:
    division.follows_proposal = follows
    division.save(update_fields=["follows_proposal"])


def adopt_proposal(*, actor: User, division: Division) -> None:
    with changing_division(actor, division) as division:
        unpublished_round(division, 1)
        before = {"rounds": list(division.rounds.values(*ROUND_SETTINGS)), "follows": division.follows_proposal}
        set_following(division, True)
        follow_proposal(division)
        log_change(actor, division, "plan.proposed", before=before)


def restore_plan(actor: User, entry: AuditEntry) -> None:
    with changing_division(actor, division_in(entry)) as division:
        unpublished_round(division, 1)
        if not division.follows_proposal or division.rounds.count() != len(entry.before["rounds"]):
            raise changed_since()
        set_following(division, entry.before["follows"])
        for number, settings in enumerate(entry.before["rounds"], 1):
            division.rounds.filter(number=number).update(**settings)
        follow_proposal(division)


def add_round(*, actor: User, division: Division, **settings: Any) -> Round:
    """One more round at the end, paired like the last unless told otherwise."""
    with changing_division(actor, division) as division:
        last = planned_rounds(division)[-1]
        check_rounds(last.number + 1)
        round_ = Round(division=division, number=last.number + 1, **values_of(last, ROUND_SETTINGS))
        round_.lag = last.usual_lag
        if settings:
            follow_proposal(division)
            set_following(division, False)
            assign(round_, ROUND_SETTINGS, settings)
        round_.save()
        follow_proposal(division)
        counts = {"before": {"rounds": last.number}, "after": {"rounds": round_.number}}
        log_change(actor, division, "round.added", {"round": round_.number}, **counts)
        return round_


def drop_round(*, actor: User, division: Division, number: int | None = None) -> None:
    """Drop the last round. `number` is the one that the director saw as the last."""
    with changing_division(actor, division) as division:
        round_ = remove_last(division, number or division.rounds.count())
        before = {"rounds": round_.number, "settings": values_of(round_, ROUND_SETTINGS)}
        log_change(
            actor,
            division,
            "round.dropped",
            {"round": round_.number},
            before=before,
            after={"rounds": round_.number - 1},
        )


def remove_last(division: Division, number: int) -> Round:
    round_ = unpublished_round(division, number)
    if number != division.rounds.count():
        raise Conflict("not_last", _("Only the last round can be dropped."))
    check_rounds(number - 1)
    round_.delete()
    follow_proposal(division)
    return round_


def take_back_round(actor: User, entry: AuditEntry) -> None:
    with changing_division(actor, division_in(entry)) as division:
        remove_last(division, entry.about["round"])


def bring_back_round(actor: User, entry: AuditEntry) -> None:
    with changing_division(actor, division_in(entry)) as division:
        if division.rounds.count() != entry.after["rounds"]:
            raise changed_since()
        division.rounds.create(number=entry.about["round"], **entry.before["settings"])
        follow_proposal(division)


def change_round(*, actor: User, round_: Round, **settings: Any) -> Round:
    """Change an unpublished round's `method`, `lag` or other settings. Any draft of it is then out of date."""
    with changing_division(actor, round_.division) as division:
        follow_proposal(division)
        round_ = unpublished_round(division, round_.number)
        if before := assign(round_, ROUND_SETTINGS, settings):
            if "lag" in before:
                round_.planned_lag = None
            round_.save(update_fields=[*before, "planned_lag"])
            about = {"round": round_.number, "followed": division.follows_proposal}
            set_following(division, False)
            log_change(actor, division, "round.changed", about, before=before, after=values_of(round_, before))
        return round_


def lag_once(actor: User, round_: Round, lag: int) -> None:
    """Change a round's lag for this running of the event alone. The caller holds the lock."""
    round_ = unpublished_round(round_.division, round_.number)
    round_.planned_lag = round_.usual_lag
    before = assign(round_, ["lag"], {"lag": lag})
    round_.save(update_fields=["lag", "planned_lag"])
    log_change(actor, round_.division, "round.changed", {"round": round_.number}, before=before, after={"lag": lag})


def change_pairing_rules(*, actor: User, division: Division, **settings: Any) -> Division:
    with changing_division(actor, division) as division:
        if before := assign(division, DIVISION_SETTINGS, settings):
            division.save(update_fields=list(before))
            log_change(actor, division, "pairing_rules.changed", before=before, after=values_of(division, before))
        return division


def change_back(actor: User, entry: AuditEntry) -> None:
    with changing_division(actor, division_in(entry)) as division:
        row = unpublished_round(division, entry.about["round"]) if "round" in entry.about else division
        if values_of(row, entry.after) != entry.after:
            raise changed_since()
        row.save(update_fields=list(assign(row, entry.before, entry.before)))
        later = AuditEntry.objects.filter(
            subject=entry.subject, action="round.changed", pk__gt=entry.pk, is_undone=False
        )
        if entry.about.get("followed") and not later.exists():
            set_following(division, True)
        follow_proposal(division)
