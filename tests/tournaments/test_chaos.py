"""Seeded chaotic events, through the services. What must always hold is checked after every step."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from django.db import connection, transaction
from django.db.models import Max

from clubs.audit.undo import is_offered, undo_entry
from clubs.models import Player
from games.models import Result
from games.services.results import Outcome, record_result
from jobs.polling import run_queued
from tests.events import snapshot_of
from tournaments.models import Division, Entrant, Pairing, PairRule, Penalty, Prize, Round, Unplayed
from tournaments.planning.queries.broken_rules import unkept
from tournaments.planning.queries.plans import review
from tournaments.planning.services.drafts import pair_lagged, relax_limits
from tournaments.planning.services.pair_rules import add_pair_rule
from tournaments.repairs import attendance, scores, seating
from tournaments.reports.prizes import add_prize
from tournaments.rounds.services.phones import claim_result
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.settings import change_settings
from tournaments.standings.awards import awards, payouts
from tournaments.standings.places import standings
from tournaments.standings.scorecards import PLAYED, scorecards
from web.refusals import Conflict, Refusal

EVENTS, ON_POSTGRESQL, SHARING_A_START, STEPS = 200, 80, 5, 8
PRIZES = [("place", 1, 100), ("place", 2, 50), ("high_win", 1, 10)]


def pair_of(one, other):
    return frozenset((one, other))


class Chaos:
    def __init__(self, open_, dice, seen):
        self.event, self.dice, self.by, self.seen = open_, dice, open_.by, seen
        self.published = {"round__state__in": Round.PUBLIC_STATES}
        self.division = open_.division  # The one that the present step is in.

    def anyone(self):
        return self.dice.choice(list(self.division.entrants.all()))

    def latest(self):
        return self.division.rounds.filter(state__in=Round.PUBLIC_STATES).last().number

    def any_round(self):
        return max(self.latest() - self.dice.choice([0, 0, 1]), 1)

    def any_game(self):
        return self.dice.choice([*Pairing.objects.filter(**self.published)] or [Pairing(pk=0)])

    def points(self):
        return self.dice.choice([300, 350, 400, 650])

    def missed(self):
        return self.dice.choice(Entrant.Missed.values)

    def who(self):
        return {**self.by, "entrant": self.anyone(), "number": self.any_round()}

    def report(self, pairing):
        if game := pairing.game:
            outcome = Outcome.by_score([self.points(), self.points()])
            record_result(
                actor=self.event.director, game=game, outcome=outcome, seen_revision=game.revision, reason="Slip"
            )

    def keeping_apart(self):
        two = {"one": self.anyone(), "other": self.anyone()}
        return {"actor": self.event.director, "division": self.division, "kind": "forbidden", **two}

    def draft(self):
        """One division's next round, without waiting for its open games."""
        round_ = self.division.rounds.filter(number=self.latest() + 1).first()
        if round_:
            pair_lagged(actor=self.event.director, round_=round_)
            run_queued()
            round_.refresh_from_db()
        return round_

    def next_round(self):
        """The games before it get a result, a provisional score or nothing."""
        waiting, how = Pairing.objects.open().filter(round__division=self.division), self.dice.randrange(4)
        for pairing in waiting.all() if how else ():
            if how == 1:
                game = {"entrant": pairing.first, "number": pairing.round.number}
                scores.record_provisional(**self.by, **game, score=self.points(), against=self.points())
            else:
                self.report(pairing)
        round_ = self.division.rounds.filter(state=Round.State.DRAFT).first() or self.draft()
        if round_ is None:
            return
        is_early, apart = waiting.exists(), {pair_of(*rule) for rule in self.state()["apart"]}
        is_broken = apart & {pair_of(*game) for game in round_.pairings.values_list("first", "second")}
        if is_broken:
            assert any("kept apart" in sentence for sentence in review(round_).unmet)
            with pytest.raises(Conflict):
                publish_rounds(**self.by, rounds=[round_])
            relax_limits(actor=self.event.director, round_=round_)
        publish_rounds(**self.by, rounds=[round_], and_start=not is_early and self.dice.random() < 0.5)
        closed = self.event.tournament.tables_out_of_use
        assert not round_.pairings.filter(table__in=closed).exists()
        self.seen.update(
            {
                "published early": is_early,
                "paired on a provisional score": Pairing.objects.filter(game__is_provisional=True).exists(),
                "kept apart": self.division.pair_rules.exists() and not is_broken,
                "published around a closed table": bool(closed),
            }
        )

    def claim(self):
        pairing = self.any_game()
        for entrant in (pairing.first, pairing.second) if pairing.pk else ():
            claim_result(entrant=entrant, pairing_id=pairing.pk, score=self.dice.choice([400, 400, 390]), against=400)

    def undo_something_old(self):
        if entries := list(filter(is_offered, self.event.club.log.all())):
            undo_entry(actor=self.event.director, entry=self.dice.choice(entries))

    def repairs(self):
        flip, names = lambda: self.dice.random() < 0.5, [f"Late {self.dice.random()}"[:12] + "x" for _ in range(2)]
        late = {"division": self.division, "players": "\n".join(names[: self.dice.randint(1, 2)])}
        return [
            lambda: self.report(self.any_game()),
            lambda: attendance.add_latecomers(**self.by, **late, play_now=flip(), missed_as=self.missed()),
            lambda: attendance.record_no_show(**self.who(), both=flip(), pair_next=flip()),
            lambda: attendance.withdraw(**self.by, entrant=self.anyone(), missed_as=self.missed()),
            lambda: attendance.bring_back(**self.by, entrant=self.anyone()),
            lambda: attendance.recount_missed_round(**self.who(), missed_as=self.missed()),
            lambda: seating.move_bye(**self.who()),
            lambda: seating.pair_two(**self.by, one=self.anyone(), other=self.anyone(), number=self.any_round()),
            lambda: seating.record_starter(**self.who()),
            lambda: seating.move_table(**self.by, pairing=self.any_game(), table=self.dice.randint(1, 6)),
            lambda: scores.swap_scores(**self.by, pairing=self.any_game()),
            lambda: scores.take_back_result(**self.by, pairing=self.any_game(), reason="Wrong table"),
            lambda: scores.record_provisional(**self.who(), score=self.points(), against=self.points()),
            lambda: scores.add_penalty(**self.who(), spread=-20, reason="Late"),
            lambda: seating.close_tables(**self.by, tables=self.dice.sample(range(1, 6), self.dice.randint(0, 2))),
            lambda: add_pair_rule(**self.keeping_apart()),
            lambda: change_settings(**self.by, one_prize_each=flip()),
            lambda: change_settings(**self.by, spread_caps=self.dice.choice([[], [100], [40, 200]])),
        ]

    def state(self):
        """Read straight from the rows, and from the results' history rather than the seats."""
        results = dict(Result.objects.order_by("revision").values_list("game", "scores"))
        columns = ("round", "round__number", "table", "first", "second", "is_forfeited", "game__first_seat", "game")
        games = Pairing.objects.filter(**self.published).values_list(*columns)
        self.event.tournament.refresh_from_db()
        return {
            "games": {(*row, *results.get(row[-1], [None, None])) for row in games},
            "unplayed": set(Unplayed.objects.filter(**self.published).values_list("round__number", "entrant", "kind")),
            "entrants": set(Entrant.objects.values_list("pk", "player__name", "is_withdrawn", "missed_as")),
            "penalties": sorted(Penalty.objects.values_list("entrant", "spread")),
            "closed": set(Round.objects.filter(state="closed").values_list("pk", flat=True)),
            "apart": sorted(PairRule.objects.values_list("one", "other")),
            "out_of_use": self.event.tournament.tables_out_of_use,
            "one_each": self.event.tournament.one_prize_each,
            "caps": self.event.tournament.spread_caps,
        }

    def check(self):
        state, wins, spread, placed, used = self.state(), Counter(), Counter(), Counter(), Counter()
        caps = state["caps"] or [9999]

        def count(number, entrant, margin):
            cap = caps[min(number, len(caps)) - 1]
            wins[entrant] += 0.5 if margin == 0 else margin > 0
            spread[entrant] += max(-cap, min(margin, cap))

        for round_, number, table, first, second, forfeited, _, _, own, other in state["games"]:
            if not forfeited:
                placed.update([(number, first), (number, second)])
                used[round_, table] += 1
                assert own is not None or round_ not in state["closed"]
            if own is not None:
                assert not forfeited
                count(number, first, own - other)
                count(number, second, other - own)
        for number, entrant, kind in state["unplayed"]:
            placed[number, entrant] += 1
            count(number, entrant, -50 if kind == "forfeit_loss" else 50)
        for entrant, points in state["penalties"]:
            spread[entrant] += points
        in_use = Counter(Pairing.objects.open().values_list("round__number", "table"))
        assert set(in_use.values()) <= {1}
        assert set(placed.values()) | set(used.values()) <= {1}
        records = {}
        for division in Division.objects.all():
            cards = scorecards(division)
            records |= {row.entrant.pk: (row.half_wins / 2, row.spread) for row in standings(cards)}
            self.check_games_cancel_out(cards)
            self.check_prizes(division, cards)
            self.check_rules(division, state)
        assert records == {pk: (wins[pk], spread[pk]) for pk, *_ in state["entrants"]}
        latest = Round.objects.filter(state__in=Round.PUBLIC_STATES).order_by().values("division")
        self.seen["out of step"] += len(set(latest.annotate(last=Max("number")).values_list("last"))) > 1
        return state

    def check_games_cancel_out(self, cards):
        """Game by game, on the scorecards, which a sum over a player's rounds could hide."""
        lines = {(pk, line.round): line for pk, card in cards.items() for line in card.lines if line.kind == PLAYED}
        for (pk, number), own in lines.items():
            theirs = lines[own.opponent, number]
            assert (theirs.opponent, theirs.score, theirs.spread) == (pk, own.against, -own.spread)
            assert (own.half_wins + theirs.half_wins, own.started + theirs.started) == (2, 1)

    def check_prizes(self, division, cards):
        given = awards(snapshot_of(division), division)
        ranked = sum(any(line.is_decided for line in card.lines) for card in cards.values())
        due = [
            award
            for award in given
            if award.winners or (award.prize.kind == Prize.Kind.PLACE and award.prize.place <= ranked)
        ]
        fund = sum(award.prize.value for award in due)
        assert sum(winner.amount for award in given for winner in award.winners) == fund
        assert sum(winner.total for winner in payouts(given)) == fund
        self.seen["tied prize"] += any(award.is_tie for award in given)

    def check_rules(self, division, state):
        """No draft is on a closed table, and the director is told of each open game that breaks a rule."""
        drafted = Pairing.objects.filter(round__division=division, round__state=Round.State.DRAFT)
        assert not drafted.filter(table__in=state["out_of_use"]).exists()
        apart, games = (
            {pair_of(*rule) for rule in state["apart"]},
            Pairing.objects.open().filter(round__division=division),
        )
        for number, table, *players in games.values_list("round__number", "table", "first", "second"):
            if pair_of(*players) in apart:
                assert f"kept apart, but meet in round {number}." in " ".join(unkept(division))
            if table in state["out_of_use"]:
                assert f"Table {table} is out of use, but has a game in round {number}." in " ".join(unkept(division))

    def step(self, before):
        roll, log, seen = self.dice.random(), self.event.club.log, self.seen
        self.division = self.dice.choice(list(Division.objects.all()))
        latest = log.first().pk
        try:
            if roll < 0.35:
                with suppress(Conflict):
                    self.dice.choice([self.next_round] * 3 + [self.draft, self.claim, self.undo_something_old])()
                return self.check()
            self.dice.choice(self.repairs())()
        except Refusal:
            assert self.state() == before
            return before
        after, entry = self.check(), log.first()
        if entry.pk == latest:
            assert after == before
        elif roll < 0.6:
            undo_entry(actor=self.event.director, entry=entry)
            assert self.state() == before
            seen["undone"] += 1
            return before
        seen[entry.action] += 1
        return after


@transaction.atomic
def play_and_roll_back(chaos):
    state = chaos.check()
    for _ in range(STEPS):
        state = chaos.step(state)
    transaction.set_rollback(True)


@pytest.mark.slow
@pytest.mark.on_both
def test_chaotic_events_keep_their_invariants(event):
    seen = Counter()
    # The two databases are tested side by side. PostgreSQL is slower here, so it takes fewer of the events.
    seeds = range(ON_POSTGRESQL) if connection.vendor == "postgresql" else range(ON_POSTGRESQL, EVENTS)
    for first in seeds[::SHARING_A_START]:
        dice = random.Random(first)
        with transaction.atomic():
            method = dice.choice(["swiss", "koth", "round_robin"])
            divisions = dice.randint(1, 2)
            open_ = event(dice.randint(2 * divisions, 9), rounds=4, divisions=divisions, pairing=method, seed=first)
            for kind, place, value in PRIZES:
                add_prize(**open_.by, kind=kind, place=place, value=value)
            add_pair_rule(
                actor=open_.director,
                division=open_.division,
                kind="forbidden",
                one=open_.entrant("A"),
                other=open_.entrant("B"),
            )
            open_.pair(1)
            relax_limits(actor=open_.director, round_=open_.round(1))
            publish_rounds(**open_.by, rounds=open_.rounds(1), and_start=True)
            for seed in range(first, first + SHARING_A_START):
                play_and_roll_back(Chaos(open_, random.Random(seed), seen))
            transaction.set_rollback(True)
    assert not Player.objects.exists()
    assert len(seen) > 10
    assert seen["undone"] > 20
    situations = ("out of step", "paired on a provisional score", "published early", "kept apart", "tied prize")
    assert [name for name in (*situations, "published around a closed table") if not seen[name]] == []
