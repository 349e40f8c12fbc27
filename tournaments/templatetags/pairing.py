"""What other pages show of pairing: a draft's review, pairing ahead of a slow game, level matches, and the chances."""

from typing import Any

from django import template

from tournaments.models import Division, Entrant, Round
from tournaments.planning import reasons
from tournaments.planning.queries.pairing_input import is_out_of_date, source_of
from tournaments.planning.queries.plans import chances, review
from tournaments.rounds.queries.floor import Floor
from tournaments.standings.awards import payouts
from tournaments.standings.bracket_notes import level_matches
from tournaments.standings.scorecards import scorecards

register = template.Library()
register.filter("why", reasons.why)
register.filter("payouts", payouts)

MOST_ROWS = 30
NOTABLE = 0.005


@register.inclusion_tag("tournaments/planning/admin/review.html")
def draft_review(round_: Round) -> dict[str, Any]:
    return {"round": round_, "division": round_.division, "review": review(round_)}


@register.inclusion_tag("tournaments/planning/level_matches.html")
def level_matches_in(round_: Round, entrant: Entrant | None = None) -> dict[str, Any]:
    if not (round_.traits.is_bracket and round_.is_published) or (entrant and not round_.knocks_out(entrant.pk)):
        return {}
    cards = scorecards(round_.division)
    return {"notes": level_matches(cards, round_.number, round_.number, entrant.pk if entrant else None)}


@register.inclusion_tag("tournaments/planning/admin/ahead.html")
def pair_ahead(floor: Floor) -> dict[str, Any]:
    """Each division's next round, while the one before is being played."""
    offers = []
    for rounds in floor.plans:
        published = [round_ for round_ in rounds if round_.is_published]
        waiting = [round_ for round_ in published if round_.state != Round.State.CLOSED]
        if not waiting or len(published) == len(rounds) or published[-1].state == Round.State.PUBLISHED:
            continue
        round_ = rounds[len(published)]
        source, complete = source_of(round_, [round_.method for round_ in rounds]), waiting[0].number - 1
        if source <= complete or "lag" in round_.traits.settings:
            is_ready = round_.state == Round.State.DRAFT and source <= complete and not is_out_of_date(round_)
            offers.append({"round": round_, "source": min(source, complete), "is_ready": is_ready})
    return {"tournament": floor.tournament, "offers": offers, "is_divided": len(floor.plans) > 1}


def percent(chance: float) -> str:
    """Never 0 or 100 for something that went both ways."""
    if chance == 0:
        return "–"
    return "<1%" if chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


@register.inclusion_tag("tournaments/planning/chances.html")
def prize_chances(division: Division, as_director: bool = False) -> dict[str, Any]:
    found = None if division.tournament.finished_at else chances(division, as_director=as_director)
    if found is None:
        return {}
    likeliest = {entrant.pk for entrant, _row in sorted(found.rows, key=lambda row: -sum(row[1]))[:MOST_ROWS]}
    rows = [
        (entrant, list(map(percent, row)))
        for entrant, row in found.rows
        if entrant.pk in likeliest and sum(row) >= NOTABLE
    ]
    return {"forecast": found.forecast, "rows": rows, "is_private": division.chances_for == Division.Chances.PRIVATE}
