"""What the product works out, beside the same worked out plainly from the facts."""

from collections import Counter, defaultdict

from clubs.models import Player
from clubs.register import register_of
from ratings.queries.careers import games_of
from tests.year.money import balances_in, fee_of, signed
from tests.year.tally import holding_places
from tournaments.entries.queries.ledger import ledger_of
from tournaments.entries.queries.statuses import statuses_of
from tournaments.models import Tournament
from tournaments.places import free_places
from tournaments.snapshot import Snapshot
from tournaments.standings.places import standings
from tournaments.standings.scorecards import cards_of


def plain_records(facts, pk, last_round):
    """By entrant: half wins, half losses and spread."""
    event, entrants = facts.events[pk], facts.of_event("entrants", pk)
    records, opponents = {entrant: [0, 0, 0] for entrant in entrants}, {}
    caps = event.spread_caps or [9999]
    unplayed = {
        "bye": (2, event.bye_spread),
        "forfeit_win": (2, event.forfeit_spread),
        "forfeit_loss": (0, -event.forfeit_spread),
        "drawn": (1, 0),
    }

    def count(number, entrant, half_wins, spread):
        sides = [entrant, opponents.get((number, entrant), entrant)]
        if number <= last_round and not any(entrants[side].is_struck_out for side in sides):
            cap = caps[min(number, len(caps)) - 1]
            for at, figure in enumerate((half_wins, 2 - half_wins, max(-cap, min(spread, cap)))):
                records[entrant][at] += figure

    for game in facts.of_event("pairings", pk).values():
        opponents |= {(game.number, game.first): game.second, (game.number, game.second): game.first}
        if scores := facts.scores.get(game.game):
            for entrant, margin in ((game.first, scores[0] - scores[1]), (game.second, scores[1] - scores[0])):
                count(game.number, entrant, 1 + (margin > 0) - (margin < 0), margin)
    for outcome in facts.of_event("unplayed", pk).values():
        if outcome.kind != "void":
            count(outcome.number, outcome.entrant, *unplayed[outcome.kind])
    for penalty in facts.of_event("penalties", pk).values():
        records[penalty.entrant][2] += penalty.spread if penalty.number <= last_round else 0
    return records


def plain_standings(facts, pk, last_round=100):
    records = plain_records(facts, pk, last_round)
    merits = defaultdict(dict)
    for entrant, (wins, _losses, spread) in records.items():
        row = facts.entrants[entrant]
        merits[row.division][entrant] = (not row.is_struck_out, wins, spread)
    return {
        entrant: (1 + sum(other > merit for other in division.values()), *records[entrant])
        for division in merits.values()
        for entrant, merit in division.items()
    }


def compare_event(facts, pk):
    event = Tournament.objects.get(pk=pk)
    snapshot = Snapshot(event)
    for last_round in (None, 1):
        shown = {
            row.entrant.pk: (row.rank, row.half_wins, row.half_losses, row.spread)
            for division in snapshot.divisions
            for row in standings(cards_of(snapshot, division), last_round)
        }
        plain = plain_standings(facts, pk, last_round or 100)
        assert shown == plain, f"The standings of {event} after round {last_round} are {shown}, and not {plain}"
    if event.places:
        assert free_places(event) == max(event.places - holding_places(facts, pk), 0)
    balances = {key: balance for key, balance in balances_in(facts).items() if balance.event == pk}
    owed = {key[1]: max(fee_of(one, facts) - one.paid, 0) for key, one in balances.items() if key[0] == "sign-up"}
    if owed:
        assert {status.sign_up.pk: status.account.to_pay for status in statuses_of(event)} == owed
    if lines := facts.of_event("payments", pk):
        assert sum(row.account.paid for row in ledger_of(event)) == sum(map(signed, lines.values()))


def plain_career(facts, player, club):
    """As the club's director sees it. A game that a night and an event both have is one game."""
    rehearsed = {row.game for row in facts.pairings.values() if facts.events[row.event].kind == "rehearsal"}
    games, first_host = Counter(), {}
    seen = {game for game in facts.scores if facts.games[game].is_public or facts.games[game].club == club}
    seen -= rehearsed | facts.provisional
    for game in sorted(seen):
        row, seats, scores = facts.games[game], facts.seats[game], facts.scores[game]
        if player in seats and len(seats) == 2 and row.same_as not in seen:
            own = seats.index(player)
            line = (row.played_on, seats[1 - own], scores[own], scores[1 - own])
            if not row.host or first_host.setdefault(line, row.host) == row.host:
                games[line] += 1
    return games


def compare_career(facts, player, club, director):
    career = games_of(Player(pk=player), director)
    shown = Counter((game.played_on, game.opponent, game.score, game.against) for game in career)
    assert shown == (plain := plain_career(facts, player, club)), f"The career of {player} is {shown}, and not {plain}"


def whose_games_changed(before, after):
    def line(facts, game):
        return game in facts.scores and (facts.games[game], facts.seats[game], facts.scores[game])

    changed = [game for game in before.scores.keys() | after.scores.keys() if line(before, game) != line(after, game)]
    players = {player for game in changed for facts in (before, after) for player in facts.seats.get(game, ())}
    return sorted(players & after.players.keys())


def compare_sightings(facts, club):
    """A rehearsal shows nothing about who has been seen."""
    rehearsed = {row.game for row in facts.pairings.values() if facts.events[row.event].kind == "rehearsal"}
    real = {player for game, seats in facts.seats.items() if game not in rehearsed for player in seats}
    real |= {row.player for row in facts.attendance.values()}
    assert {member.player_id for member in register_of(club) if member.last_seen} <= real
