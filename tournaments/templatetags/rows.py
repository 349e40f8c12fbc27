"""The rows of long tables. A template takes many times as long as Python to work out each link and figure."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django import template
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from text.figures import halves, signed
from tournaments.models import Entrant, Pairing, Tournament
from tournaments.rounds.queries.sheets import RoundSheet, Table
from tournaments.standings.places import Standing
from web.fragments import fragment
from web.paths import paths_by_id

register = template.Library()
STANDING = "tournaments/reports/standing.html"
WAITING_TILE = "tournaments/rounds/admin/control/waiting_tile.html"
GAME_ROW = "tournaments/rounds/admin/control/game.html"


def last_game(row: Standing) -> str:
    if row.last is None:
        return ""
    return f"{row.last.scores} {row.last_opponent}" if row.last_opponent else row.last.label


@register.simple_tag
def standings_rows(
    tournament: Tournament, rows: Sequence[Standing], teams: Sequence[object], changes: Mapping[UUID, Any]
) -> str:
    """A result moves many ranks, but changes the other cells of only two rows. So those cells are a fragment."""
    scorecard, withdrawn = paths_by_id("tournaments:scorecard", tournament.pk), _("withdrawn")
    entrants = {row.entrant.pk: row.entrant for row in rows}

    def badges(entrant: Entrant) -> tuple[str, ...]:
        leaver = entrants.get(entrant.stands_in_for_id or 0)
        stands_in = _("stands in for %(name)s") % {"name": leaver} if leaver else ""
        return tuple(filter(None, [entrant.category, stands_in, withdrawn if entrant.is_withdrawn else ""]))

    def cells(row: Standing) -> dict[str, Any]:
        rated = changes.get(row.entrant.player_id)
        return {
            "name": str(row.entrant),
            "href": scorecard(row.entrant.pk),
            "team": row.entrant.team if teams else "",
            "badges": badges(row.entrant),
            "won": halves(row.half_wins),
            "lost": halves(row.half_losses),
            "spread": signed(row.spread),
            "last_game": last_game(row),
            "shows_ratings": bool(changes),
            "rating": rated and rated.after,
            "change": rated and rated.change,
        }

    drawn = (f'<tr><td class="figure soft">{row.rank:d}</td>{fragment(STANDING, **cells(row))}</tr>' for row in rows)
    return mark_safe("\n".join(drawn))


def scores_of(table: Table) -> str:
    """The starter's first."""
    return "–".join(str(side.score) for side in table.in_turn) if table.has_result else ""


@register.simple_tag(takes_context=True)
def control_rows(context: template.Context, sheet: RoundSheet) -> dict[Pairing, str]:
    """A result changes one row, so the others need not be drawn again."""
    event, disputed, sent_in = context["tournament"].pk, context["disputed"], context["sent_in"]
    game, result, entry = (
        paths_by_id("games:game"),
        paths_by_id("admin:result", event),
        paths_by_id("admin:entrant", event),
    )
    waiting, to_confirm = _("waiting"), _("to confirm")

    def name_cell(entrant: Entrant, style: str, won: bool) -> tuple[str, str, str]:
        return entrant.full_name, entry(entrant.pk), f"{style} won" if won else style

    def row(table: Table) -> dict[str, Any]:
        pairing, (starter, replier) = table.pairing, table.in_turn
        return {
            "directs": context["directs"],
            "number": str(pairing.table),
            "game": game(pairing.game_id) if pairing.game_id and not pairing.is_forfeited else "",
            "names": (name_cell(starter.entrant, "one", starter.won), name_cell(replier.entrant, "other", replier.won)),
            "met_in": tuple(table.met_in),
            "result": result(pairing.pk),
            "scores": scores_of(table),
            "awaited_as": (to_confirm if pairing.pk in sent_in else waiting) if table.is_open else "",
            "is_forfeited": pairing.is_forfeited,
            "is_provisional": table.is_provisional,
            "is_disputed": pairing.pk in disputed,
        }

    return {table.pairing: fragment(GAME_ROW, **row(table)) for table in sheet.tables}


@register.simple_tag
def waiting_tiles(tournament: Tournament, tables: Iterable[Table]) -> list[str]:
    result = paths_by_id("admin:result", tournament.pk)

    def tile(pairing: Pairing) -> str:
        players = f"{pairing.first.full_name} – {pairing.second.full_name}"
        return fragment(WAITING_TILE, number=str(pairing.table), href=result(pairing.pk), players=players)

    return [tile(table.pairing) for table in tables]


@register.simple_tag
def round_links(numbers: Sequence[int], shown: int | None, ends_now: bool = False) -> str:
    """With `ends_now` the last link names no round, so that its page goes on to the next."""
    latest = numbers[-1] if numbers and ends_now else None
    return fragment("tournaments/round_links.html", numbers=tuple(numbers), shown=shown, latest=latest)
