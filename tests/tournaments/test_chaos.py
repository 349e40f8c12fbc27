"""Seeded chaotic events, through the services. What must always hold is checked after every step."""

import random
from collections import Counter
from contextlib import suppress

from django.db import connection, transaction

from clubs.models import Player
from clubs.refusals import Conflict, Refusal
from clubs.undo import is_offered, undo_entry
from games.models import Result
from games.services.results import Outcome, record_result
from jobs.polling import run_queued
from tournaments.models import Entrant, Pairing, Penalty, Round, Unplayed
from tournaments.queries.rounds import open_pairings
from tournaments.services.drafts import request_pairing
from tournaments.services.phones import claim_result
from tournaments.services.repairs import comings, scores, tables
from tournaments.services.rounds import publish_rounds
from tournaments.services.settings import change_settings

EVENTS, ON_POSTGRESQL, SHARING_A_START, STEPS = 200, 80, 5, 8


class Chaos:
    def __init__(self, open_, dice):
        self.event, self.dice, self.by = open_, dice, open_.by
        self.published = {"round__state__in": Round.PUBLIC_STATES}

    def anyone(self):
        return self.dice.choice(list(Entrant.objects.all()))

    def latest(self):
        return Round.objects.filter(state__in=Round.PUBLIC_STATES).last().number

    def any_game(self):
        return self.dice.choice([*Pairing.objects.filter(**self.published)] or [Pairing(pk=0)])

    def points(self):
        return self.dice.choice([300, 350, 400, 650])

    def missed(self):
        return self.dice.choice(Entrant.Missed.values)

    def who(self):
        return {**self.by, "entrant": self.anyone(), "number": self.latest()}

    def report(self, pairing):
        if game := pairing.game:
            outcome = Outcome.by_score([self.points(), self.points()])
            record_result(
                actor=self.event.director, game=game, outcome=outcome, seen_revision=game.revision, reason="Slip"
            )

    def next_round(self):
        for pairing in open_pairings():
            self.report(pairing)
        rounds = self.event.rounds(self.latest() + 1)
        request_pairing(**self.by, rounds=rounds)
        run_queued()
        publish_rounds(**self.by, rounds=rounds, and_start=self.dice.random() < 0.5)

    def claim(self):
        pairing = self.any_game()
        for entrant in (pairing.first, pairing.second) if pairing.pk else ():
            claim_result(entrant=entrant, pairing_id=pairing.pk, score=self.dice.choice([400, 400, 390]), against=400)

    def undo_something_old(self):
        if entries := list(filter(is_offered, self.event.club.log.all())):
            undo_entry(actor=self.event.director, entry=self.dice.choice(entries))

    def repairs(self):
        flip, names = lambda: self.dice.random() < 0.5, [f"Late {self.dice.random()}"[:12] + "x" for _ in range(2)]
        late = {"division": self.event.division, "players": "\n".join(names[: self.dice.randint(1, 2)])}
        return [
            lambda: self.report(self.any_game()),
            lambda: comings.add_latecomers(**self.by, **late, play_now=flip(), missed_as=self.missed()),
            lambda: comings.record_no_show(**self.who(), both=flip(), pair_next=flip()),
            lambda: comings.withdraw(**self.by, entrant=self.anyone(), missed_as=self.missed()),
            lambda: comings.bring_back(**self.by, entrant=self.anyone()),
            lambda: comings.recount_missed_round(**self.who(), missed_as=self.missed()),
            lambda: tables.move_bye(**self.who()),
            lambda: tables.pair_two(**self.by, one=self.anyone(), other=self.anyone(), number=self.latest()),
            lambda: tables.record_starter(**self.who()),
            lambda: tables.move_table(**self.by, pairing=self.any_game(), table=self.dice.randint(1, 6)),
            lambda: scores.swap_scores(**self.by, pairing=self.any_game()),
            lambda: scores.take_back_result(**self.by, pairing=self.any_game(), reason="Wrong table"),
            lambda: scores.record_provisional(**self.who(), score=self.points(), against=self.points()),
            lambda: scores.add_penalty(**self.who(), spread=-20, reason="Late"),
            lambda: change_settings(**self.by, spread_caps=self.dice.choice([[], [100], [40, 200]])),
        ]

    def state(self):
        """Read straight from the rows, and from the results' history rather than the seats."""
        results = dict(Result.objects.order_by("revision").values_list("game", "scores"))
        columns = ("round__number", "table", "first", "second", "is_forfeited", "game__first_seat", "game")
        games = Pairing.objects.filter(**self.published).values_list(*columns)
        self.event.tournament.refresh_from_db()
        return {
            "games": {(*row, *results.get(row[-1], [None, None])) for row in games},
            "unplayed": set(Unplayed.objects.filter(**self.published).values_list("round__number", "entrant", "kind")),
            "entrants": set(Entrant.objects.values_list("pk", "player__name", "is_withdrawn", "missed_as")),
            "penalties": sorted(Penalty.objects.values_list("entrant", "spread")),
            "closed": set(Round.objects.filter(state="closed").values_list("number", flat=True)),
            "caps": self.event.tournament.spread_caps,
        }

    def check(self):
        state, wins, spread, placed, used = self.state(), Counter(), Counter(), Counter(), Counter()
        caps = state["caps"] or [9999]

        def count(number, entrant, margin):
            cap = caps[min(number, len(caps)) - 1]
            wins[entrant] += 0.5 if margin == 0 else margin > 0
            spread[entrant] += max(-cap, min(margin, cap))

        for number, table, first, second, forfeited, _, _, own, other in state["games"]:
            if not forfeited:
                placed.update([(number, first), (number, second)])
                used[number, table] += 1
                assert own is not None or number not in state["closed"]
            if own is not None:
                assert not forfeited
                count(number, first, own - other)
                count(number, second, other - own)
        from_games = Counter(spread)
        for number, entrant, kind in state["unplayed"]:
            placed[number, entrant] += 1
            count(number, entrant, -50 if kind == "forfeit_loss" else 50)
        for entrant, points in state["penalties"]:
            spread[entrant] += points
        assert set(placed.values()) | set(used.values()) <= {1}
        records = self.event.records()
        assert records == {name: (wins[pk], spread[pk]) for pk, name, *_ in state["entrants"]}
        assert sum(records[name][1] - (spread[pk] - from_games[pk]) for pk, name, *_ in state["entrants"]) == 0
        return state

    def step(self, before, seen):
        roll, log = self.dice.random(), self.event.club.log
        latest = log.first().pk
        try:
            if roll < 0.3:
                with suppress(Conflict):
                    self.dice.choice([self.next_round, self.next_round, self.claim, self.undo_something_old])()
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
def play_and_roll_back(chaos, seen):
    state = chaos.check()
    for _ in range(STEPS):
        state = chaos.step(state, seen)
    transaction.set_rollback(True)


def test_chaotic_events_keep_their_invariants(event):
    seen = Counter()
    # The two databases are tested side by side. PostgreSQL is slower here, so it takes fewer of the events.
    seeds = range(ON_POSTGRESQL) if connection.vendor == "postgresql" else range(ON_POSTGRESQL, EVENTS)
    for first in seeds[::SHARING_A_START]:
        dice = random.Random(first)
        with transaction.atomic():
            method = dice.choice(["swiss", "koth", "round_robin"])
            open_ = event(dice.randint(2, 7), rounds=4, pairing=method, seed=first)
            open_.open(1)
            for seed in range(first, first + SHARING_A_START):
                play_and_roll_back(Chaos(open_, random.Random(seed)), seen)
            transaction.set_rollback(True)
    assert not Player.objects.exists()
    assert len(seen) > 10
    assert seen["undone"] > 20
