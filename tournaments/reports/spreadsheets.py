"""An event's tables as rows, for CSV and XLSX. The first row is the heading."""

from collections.abc import Callable, Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.fees import Accounts
from tournaments.models import Tournament, Trait
from tournaments.rounds.queries.sheets import by_surname
from tournaments.snapshot import Snapshot
from tournaments.standings.awards import awards, payouts
from tournaments.standings.places import standings
from tournaments.standings.rating_report import rating_report
from tournaments.standings.scorecards import cards_of
from web.downloads import Cell

Rows = Iterator[list[Cell]]


def roster(tournament: Tournament) -> Rows:
    yield [_("Name"), _("Rating"), _("Division"), _("Team"), _("Here"), _("Paid")]
    for entrant, account in Accounts(tournament).beside(by_surname(tournament)):
        paid = None if account.fee_paid is None else float(account.fee_paid)
        yield [str(entrant), entrant.seed_rating, entrant.division.name, entrant.team, int(entrant.is_checked_in), paid]


def places(tournament: Tournament) -> Rows:
    yield [_("Division"), _("Place"), _("Name"), _("Wins"), _("Losses"), _("Spread")]
    snapshot = Snapshot(tournament)
    for division in snapshot.divisions:
        for row in standings(cards_of(snapshot, division)):
            yield [division.name, row.rank, str(row.entrant), row.half_wins / 2, row.half_losses / 2, row.spread]


def lines(tournament: Tournament) -> Rows:
    has_rounds, snapshot = Trait.ROUNDS in tournament.traits, Snapshot(tournament)
    yield [
        _("Division"),
        _("Name"),
        *([_("Round"), _("Table")] if has_rounds else [_("Date")]),
        _("Opponent"),
        _("Starts"),
        _("Score"),
        _("Opponent's score"),
        _("Spread"),
    ]
    for division in snapshot.divisions:
        cards = cards_of(snapshot, division)
        for card in cards.values():
            for line in card.lines:
                when: list[Cell] = [line.round, line.table] if has_rounds else [str(line.played_on or "")]
                opponent = str(cards[line.opponent].entrant) if line.opponent else line.label
                if line.missed:
                    opponent = f"{cards[line.missed].entrant} ({line.label})"
                figures = [int(line.started), line.score, line.against, line.spread if line.counts else 0]
                yield [division.name, str(card.entrant), *when, opponent, *figures]
            for penalty in card.penalties:  # So that a player's spreads add up to the one in the standings.
                when = [penalty.round, None] if has_rounds else [None]
                yield [division.name, str(card.entrant), *when, _("Adjustment"), None, None, None, penalty.spread]


def ratings(tournament: Tournament) -> Rows:
    yield [_("Division"), _("Name"), _("Before"), _("After"), _("Expected wins"), _("Wins"), _("Why?")]
    for division, rows in rating_report(tournament):
        for row in rows:
            after = row.change.after if row.change else None
            expected = None if row.expected_wins is None else round(row.expected_wins, 2)
            yield [division.name, str(row.entrant), row.before, after, expected, row.half_wins / 2, row.why]


def prizes(tournament: Tournament) -> Rows:
    yield [_("Division"), _("Prize"), _("Name"), _("Result"), _("Game"), _("Value"), _("To pay")]
    snapshot = Snapshot(tournament)
    for division in snapshot.divisions:
        given = awards(snapshot, division)
        for award in given:
            for winner in award.winners:
                yield [
                    division.name,
                    award.prize.label,
                    winner.name,
                    winner.figure,
                    winner.game,
                    float(winner.amount),
                    None,
                ]
        for winner in payouts(given):  # In a column of their own, so that each column adds up to the fund.
            yield [division.name, _("To pay"), winner.name, None, None, None, float(winner.total)]


SPREADSHEETS: dict[str, tuple[Any, Callable[[Tournament], Rows]]] = {
    "players": (gettext_lazy("Players"), roster),
    "standings": (gettext_lazy("Standings"), places),
    "scorecards": (gettext_lazy("Scorecards"), lines),
    "ratings": (gettext_lazy("Rating report"), ratings),
    "prizes": (gettext_lazy("Prizes"), prizes),
}
