"""The simulation's own book of scores, payments, places and names. Only a deed's declared effect can change it."""

from collections import defaultdict

from tests.year.deeds import NAMES
from tests.year.facts import Facts
from tests.year.money import follow_money

OPENNESS = ["hidden", "short", "full"]


def holding_places(facts, event):
    playing = [row for row in facts.of_event("entrants", event).values() if not row.is_withdrawn]
    return len(playing) + sum(row.state == "placed" for row in facts.of_event("sign_ups", event).values())


def follows_its_copy(game, after):
    """A correction reaches the other copy of a game that the club wrote down twice."""
    tied = [other for other, row in after.games.items() if row.same_as == game or after.games[game].same_as == other]
    return any(after.by_player(game) == after.by_player(other) for other in tied)


class Tally:
    def __init__(self):
        self.scores = {}
        self.earlier_scores = {}  # By entry in the log: what its step replaced.
        self.over = defaultdict(int)  # By event, how far a director has knowingly gone over its places.
        self.bearers = defaultdict(set)  # Everyone who has ever had each name.
        self.lent = set()  # The games that have been on loan, where no correction of a copy could reach them.
        self.at_home = {}  # On a laptop: the players of its home.

    def follow(self, effect, before: Facts, after: Facts, entries):
        """`entries` are the ids of those that the step added to the log."""
        self.follow_scores(effect, before, after, entries)
        self.follow_ties(before, after)
        follow_money(effect, before, after)
        self.follow_places(effect, before, after)
        self.follow_names(effect, before, after)

    def follow_scores(self, effect, before, after, entries):
        allowed = effect.may_score | self.earlier_scores.get(effect.undoes, {})
        changes = dict(effect.scores)
        for game in (self.scores.keys() | after.scores.keys()) - changes.keys():
            if (now := after.scores.get(game)) != self.scores.get(game):
                is_new = now and game not in self.scores and sorted(now) in map(sorted, effect.new_scores or ())
                is_declared = effect.is_wholesale or is_new or (game in allowed and allowed[game] == now)
                is_declared = is_declared or follows_its_copy(game, after)
                assert is_declared, f"Game {game} went from {self.scores.get(game)} to {now}"
                changes[game] = now
        for entry in entries:
            self.earlier_scores[entry] = {game: self.scores.get(game) for game in changes}
        self.scores = {game: scores for game, scores in (self.scores | changes).items() if scores}
        assert self.scores == after.scores, f"The scores sent were not stored: {effect.scores}"

    def follow_ties(self, before, after):
        self.lent |= {row.game for row in after.pairings.values() if after.events[row.event].whereabouts}
        for game, row in after.games.items():
            if row.same_as and before.games[game].same_as != row.same_as:
                assert before.line_of(game) == before.line_of(row.same_as), f"Game {game} is tied to another game"
            if row.same_as and row.club == after.games[row.same_as].club and self.lent.isdisjoint([game, row.same_as]):
                assert after.by_player(game) == after.by_player(row.same_as), f"The copies of game {game} differ"

    def follow_places(self, effect, before, after):
        begun = {pairing.event for pairing in after.pairings.values()} | {row.event for row in after.unplayed.values()}
        for pk, event in after.events.items():
            over = max(holding_places(after, pk) - event.places, 0) if event.places else 0
            is_free_to = pk in begun or event.finished_at or pk not in before.events or effect.is_wholesale
            assert over <= self.over[pk] or pk == effect.overfills or is_free_to, f"Event {pk} is {over} over its limit"
            self.over[pk] = over
            entries = after.of_event("sign_ups", pk)
            waiting = [number for number, row in entries.items() if row.state == "waiting"]
            if event.most_waiting is not None and set(waiting) - before.sign_ups.keys() and not effect.is_wholesale:
                assert len(waiting) <= event.most_waiting, f"The waiting list of {pk} is over its limit"
            for number, row in entries.items():
                has_moved_up = row.state == "placed" and getattr(before.sign_ups.get(number), "state", "") != "placed"
                assert not (has_moved_up and waiting and waiting[0] < number), f"Entry {number} jumped the queue"

    def follow_names(self, effect, before, after):
        for pk, player in after.players.items():
            self.bearers[player.full_name].add(pk)
            if (old := before.players.get(pk)) and OPENNESS.index(player.privacy) > OPENNESS.index(old.privacy):
                is_chosen = pk == effect.shows or effect.undoes or self.is_as_at_home(pk, player)
                assert is_chosen, f"More is shown of {player.full_name} than they chose"

    def is_as_at_home(self, pk, player):
        """A walk-in has another id at the home, and is known by the first name, which a short form has too."""
        first_name = player.full_name.split()[0]
        theirs = [row for key, row in self.at_home.items() if key == pk or row.full_name.split()[0] == first_name]
        return any(row.privacy == player.privacy for row in theirs)

    def secrets(self, facts, is_secret=lambda pk: True):
        """The names of which every bearer is hidden."""

        def is_hidden(pk):
            while (player := facts.players.get(pk)) and player.merged_into:
                pk = player.merged_into
            return bool(player) and player.privacy != "full" and is_secret(pk)

        return [name for name, bearers in self.bearers.items() if " " in name and all(map(is_hidden, bearers))]

    def masked_in(self, facts, club, affiliates):
        """What the club's texts must not say. A name is spared if one of its members shows it as their own."""
        members = {row.player for row in facts.members.values() if row.club == club}
        known = members | {row.player for row in facts.members.values() if row.club in affiliates}
        players = {pk: facts.players[pk] for pk in known}
        hidden = {pk for pk, player in players.items() if player.privacy != "full" and player.full_name in NAMES}
        shown = {players[pk].full_name for pk in members if players[pk].privacy == "full"}
        return [f"Ask {name}" for name, bearers in self.bearers.items() if bearers & hidden and name not in shown]
