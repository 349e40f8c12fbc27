"""The director's word on particular players: who must meet, who must not, and who has a bye."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.models import AuditEntry, User
from jobs.models import Job
from tournaments.models import Division, Entrant, PairRule, Round
from tournaments.planning.services.drafts import request_pairing
from tournaments.planning.services.plan import (
    changed_since,
    changing_division,
    division_in,
    follow_proposal,
    log_change,
    unpublished_round,
    values_of,
)
from web.refusals import BadInput, Conflict

COLUMNS = ("kind", "round", "one_id", "other_id")


def require_choice(division: Division, number: int) -> None:
    follow_proposal(division)
    round_ = unpublished_round(division, number)
    if round_.traits.is_fixed:
        detail = _("Round %(round)d follows a fixed schedule. Change its method first.") % {"round": number}
        raise Conflict("fixed_schedule", detail, field="round")


def require_once_each(division: Division, entrants: Sequence[Entrant | None]) -> None:
    for entrant, count in Counter(filter(None, entrants)).items():
        if entrant.division_id != division.pk:
            raise BadInput("unknown_player", _("%(name)s is not playing in this division.") % {"name": entrant})
        if count > 1:
            raise BadInput("placed_twice", _("%(name)s would be placed twice.") % {"name": entrant})


def store_rule(division: Division, rule: PairRule) -> None:
    placed: list[Entrant | None] = [rule.one, rule.other]
    if rule.kind == PairRule.Kind.FORCED:
        if rule.round is None:
            raise BadInput("round_needed", _("Say in which round."), field="round")
        others = division.pair_rules.filter(kind=rule.kind, round=rule.round).select_related("one", "other")
        placed += [entrant for other in others for entrant in (other.one, other.other)]
    elif rule.other is None:
        raise BadInput("other_needed", _("Choose the other player."), field="other")
    if rule.round is not None:
        require_choice(division, rule.round)
    require_once_each(division, placed)
    rule.save()


def add_pair_rule(
    *, actor: User, division: Division, kind: str, one: Entrant, other: Entrant | None = None, round: int | None = None
) -> PairRule:
    """A forced pair with no `other` is a bye. A forbidden pair with no `round` holds in every round."""
    with changing_division(actor, division) as division:
        theirs = division.pair_rules.filter(Q(one=one, other=other) | Q(one=other, other=one))
        if kind == PairRule.Kind.FORBIDDEN and (known := theirs.filter(kind=kind, round=round).first()):
            return known
        rule = PairRule(division=division, kind=PairRule.Kind(kind), one=one, other=other, round=round)
        store_rule(division, rule)
        log_change(actor, division, f"pair.{kind}", {"pair": str(rule), "round": round}, after=values_of(rule, COLUMNS))
        return rule


def remove_pair_rule(*, actor: User, rule: PairRule) -> None:
    with changing_division(actor, rule.division, needs=None) as division:
        if division.pair_rules.filter(pk=rule.pk).delete()[0]:
            log_change(actor, division, "pair.freed", {"pair": str(rule)}, before=values_of(rule, COLUMNS))


def take_back_rule(actor: User, entry: AuditEntry) -> None:
    with changing_division(actor, division_in(entry)) as division:
        if not division.pair_rules.filter(**entry.after).delete()[0]:
            raise changed_since()


def bring_back_rule(actor: User, entry: AuditEntry) -> None:
    with changing_division(actor, division_in(entry)) as division:
        named = {entry.before["one_id"], entry.before["other_id"]} - {None}
        if division.entrants.filter(pk__in=named).count() < len(named):
            raise changed_since()
        store_rule(division, PairRule(division=division, **entry.before))


def pair_by_hand(*, actor: User, round_: Round, pairs: Sequence[tuple[Entrant, Entrant | None]]) -> Job:
    """Make these the round's forced pairs and byes, and pair the rest by its method."""
    with changing_division(actor, round_.division) as division:
        require_choice(division, round_.number)
        require_once_each(division, [entrant for pair in pairs for entrant in pair])
        forced = {"kind": PairRule.Kind.FORCED, "round": round_.number}
        old = division.pair_rules.filter(**forced)
        before = list(old.values_list("one", "other"))
        old.delete()
        made = PairRule.objects.bulk_create(
            PairRule(division=division, one=one, other=other, **forced) for one, other in pairs
        )
        after = [(rule.one_id, rule.other_id) for rule in made]
        log_change(actor, division, "round.paired_by_hand", {"round": round_.number}, before=before, after=after)
        return request_pairing(actor=actor, tournament=division.tournament, rounds=[round_])


def take_back_pairs(actor: User, entry: AuditEntry) -> None:
    with changing_division(actor, division_in(entry)) as division:
        number = entry.about["round"]
        require_choice(division, number)
        forced = {"kind": PairRule.Kind.FORCED, "round": number}
        standing = division.pair_rules.filter(**forced)
        named = {entrant for pair in entry.before for entrant in pair} - {None}
        is_as_left = [list(pair) for pair in standing.values_list("one", "other")] == entry.after
        if not is_as_left or division.entrants.filter(pk__in=named).count() < len(named):
            raise changed_since()
        standing.delete()
        PairRule.objects.bulk_create(
            PairRule(division=division, one_id=one, other_id=other, **forced) for one, other in entry.before
        )
        request_pairing(actor=actor, tournament=division.tournament, rounds=[division.rounds.get(number=number)])
