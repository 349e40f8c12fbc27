"""Whether a round is ready for its next step, and if not, why."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.models import Pairing, Round, Tournament
from tournaments.planning.queries.pairing_input import methods_of, source_of
from tournaments.planning.queries.plans import review
from web.refusals import Conflict

MOST_NAMED = 10


def named_table(pairing: Pairing) -> str:
    if pairing.is_fixture:
        return pairing.title
    facts = {"round": pairing.round.number, "table": pairing.table, "first": pairing.first, "second": pairing.second}
    return _("round %(round)d, table %(table)d (%(first)s v %(second)s)") % facts


def about_round(round_: Round) -> dict[str, Any]:
    return {"round": round_.number, "division": round_.division.name}


def fresh_rounds(tournament: Tournament, ids: Sequence[int]) -> list[Round]:
    """Read rounds again, now that the lock is held."""
    found = Round.objects.filter(pk__in=ids, division__tournament=tournament).select_related("division")
    rounds = list(found.order_by("division__position", "number"))
    if not rounds or len(rounds) < len(set(ids)):
        raise Conflict("stale_page", _("The rounds have changed since this page was opened. Look again."))
    for round_ in rounds:
        round_.division.tournament = tournament
    return rounds


def require_seen(round_: Round, seen_revision: int | None) -> None:
    if seen_revision is not None and round_.revision != seen_revision:
        detail = _("The pairings of round %(round)d have changed since this page was opened. Look again.")
        raise Conflict("stale_page", detail % about_round(round_))


def require_results(pairings: QuerySet[Pairing]) -> None:
    if pairings.exists():
        ordered = pairings.select_related("round__division__tournament", "first__player", "second__player").defer(
            "round__paired_from"
        )
        named = list(map(named_table, ordered.order_by("round__number", "table")[:MOST_NAMED]))
        if more := pairings.count() - len(named):
            named.append(_("and %(count)d more") % {"count": more})
        raise Conflict("results_missing", _("Results are missing: %(tables)s.") % {"tables": "; ".join(named)})


def require_pairable(round_: Round) -> None:
    division, about = round_.division, about_round(round_)
    if round_.is_published:
        raise Conflict("already_published", _("Round %(round)d is published already.") % about)
    earlier = division.rounds.filter(number__lt=round_.number)
    if waiting := earlier.exclude(state__in=Round.PUBLIC_STATES).values_list("number", flat=True).first():
        detail = _("Round %(round)d cannot be paired before round %(waiting)d is published.")
        raise Conflict("round_not_ready", detail % {**about, "waiting": waiting})
    source = source_of(round_, methods_of(division))
    require_results(Pairing.objects.open().filter(round__in=earlier.filter(number__lte=source)))
    if division.entrants.filter(is_withdrawn=False).count() < 2:
        raise Conflict("too_few_players", _("Division %(division)s needs at least two players.") % about)


def require_within_limits(round_: Round) -> None:
    """A limit is never relaxed without the director's word."""
    found = review(round_)
    if found and found.unmet and not found.is_relaxed:
        detail = _("Round %(round)d breaks a limit. Allow that, or change the draft. %(unmet)s")
        raise Conflict("limit_unmet", detail % {**about_round(round_), "unmet": " ".join(found.unmet[:MOST_NAMED])})
