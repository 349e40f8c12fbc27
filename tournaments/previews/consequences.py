"""What a repair means to the players, found by comparing their games, byes and forfeits before and after."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Q
from django.utils.translation import gettext as _

from text.figures import signed
from tournaments.models import Division, Entrant, Pairing, Round, Unplayed
from tournaments.planning.queries.kept_apart import KeptApart
from tournaments.snapshot import Snapshot
from tournaments.standings.scorecards import OPEN, Line, cards_of

Placed = tuple[int, int]  # A round's number and an entrant's id.


@dataclass(slots=True)
class Placements:
    """Of all an event's divisions."""

    entrants: dict[int, Entrant] = field(default_factory=dict)
    lines: dict[Placed, Line] = field(default_factory=dict)
    in_play: dict[int, tuple[int, ...]] = field(default_factory=dict)  # By entrant, the rounds that wait for results.
    teams_apart: dict[int, str] = field(default_factory=dict)  # By entrant, where team-mates must not meet.
    begun: set[Placed] = field(default_factory=set)  # Games with moves, or with scores sent in, by their first player.

    def add(self, snapshot: Snapshot, division: Division) -> None:
        cards = cards_of(snapshot, division)
        self.entrants |= {pk: card.entrant for pk, card in cards.items()}
        self.lines |= {(line.round, pk): line for pk, card in cards.items() for line in card.lines}
        in_play = division.rounds.filter(state__in=[Round.State.PUBLISHED, Round.State.PLAYING])
        self.in_play |= dict.fromkeys(cards, tuple(in_play.values_list("number", flat=True)))
        self.teams_apart |= KeptApart.of(snapshot, division).team_of
        games = Pairing.objects.filter(round__in=in_play, is_forfeited=False)
        begun = games.filter(Q(game__events__isnull=False) | Q(game__claims__is_open=True))
        self.begun |= set(begun.values_list("round__number", "first").distinct())


def consequences(before: Placements, after: Placements) -> list[str]:
    return [
        *outcomes_changed(before, after),
        *games_changed(before, after),
        *entrants_changed(before, after),
    ]


def outcome_sentence(line: Line) -> str:
    if not line.counts:
        return _("Round %(round)d: %(name)s goes through without a game.")
    if line.kind == Unplayed.Kind.BYE:
        return _("Round %(round)d: %(name)s has a bye, which counts as a win and %(spread)s.")
    if line.kind == Unplayed.Kind.FORFEIT_WIN:
        return _("Round %(round)d: %(name)s wins by forfeit, with %(spread)s.")
    return _("Round %(round)d: %(name)s loses by forfeit, with %(spread)s.")


def outcomes_changed(before: Placements, after: Placements) -> Iterator[str]:
    for number, pk in sorted(before.lines.keys() | after.lines.keys()):
        old, new = before.lines.get((number, pk)), after.lines.get((number, pk))
        if old == new or pk not in after.entrants:
            continue
        facts = {"round": number, "name": after.entrants[pk]}
        if new and not new.opponent:
            yield outcome_sentence(new) % {**facts, "spread": signed(new.spread)}
        elif old and not old.opponent:
            yield _("Round %(round)d: for %(name)s, this no longer counts: %(outcome)s.") % {
                **facts,
                "outcome": old.label,
            }


def games_changed(before: Placements, after: Placements) -> Iterator[str]:
    meetings = defaultdict(list)
    for (number, pk), line in after.lines.items():
        meetings[pk, line.opponent].append(number)
    for (number, pk), line in sorted(after.lines.items()):
        old = before.lines.get((number, pk))
        if not line.opponent or line.opponent < pk or (old and old.opponent == line.opponent):
            continue
        facts = {"round": number, "one": after.entrants[pk], "other": after.entrants[line.opponent]}
        if others := [str(met) for met in meetings[pk, line.opponent] if met != number]:
            told = _("Round %(round)d: %(one)s v %(other)s is a repeat of round %(rounds)s.")
            yield told % {**facts, "rounds": ", ".join(others)}
        if (team := after.teams_apart.get(pk)) and team == after.teams_apart.get(line.opponent):
            yield _("%(one)s and %(other)s are team-mates.") % facts
    for number, pk in sorted(before.begun):
        old, new = before.lines[number, pk], after.lines.get((number, pk))
        if new is None or new.opponent != old.opponent:
            told = _("Round %(round)d: the game at table %(table)d has moves or scores sent in, which will not count.")
            yield told % {"round": number, "table": old.table}


def entrants_changed(before: Placements, after: Placements) -> Iterator[str]:
    for pk, entrant in after.entrants.items():
        was = before.entrants.get(pk)
        if was and was.division_id != entrant.division_id:
            yield _("%(name)s moves to division %(division)s.") % {"name": entrant, "division": entrant.division}
        if was and was.is_withdrawn == entrant.is_withdrawn:
            continue
        for number in sorted({*after.in_play[pk], *before.in_play.get(pk, ())}):
            line, facts = after.lines.get((number, pk)), {"round": number, "name": entrant}
            if line is None and not entrant.is_withdrawn:
                yield _("Round %(round)d: %(name)s has no game.") % facts
            elif line and entrant.is_withdrawn and not line.opponent and line.half_wins:
                told = _("Round %(round)d: %(name)s keeps the win and %(spread)s, although they played no game.")
                yield told % {**facts, "spread": signed(line.spread)}


def fixtures_changed(before: Placements, after: Placements) -> list[str]:
    """In a league: each fixture whose outcome changes, as each of its players would see it."""
    told = []
    for (number, pk), line in sorted(after.lines.items()):
        old, other = before.lines.get((number, pk)), after.entrants.get(line.opponent or line.missed or 0)
        if old is None or (old.kind, old.counts) == (line.kind, line.counts) or other is None:
            continue
        facts = {"name": after.entrants[pk], "other": other, "spread": signed(line.spread), "outcome": line.label}
        if line.kind in (Unplayed.Kind.FORFEIT_WIN, Unplayed.Kind.FORFEIT_LOSS) and line.counts:
            told.append(_("%(name)s against %(other)s: %(outcome)s, with %(spread)s.") % facts)
        elif pk < other.pk and not line.counts:
            told.append(_("%(name)s against %(other)s: it does not count.") % facts)
        elif pk < other.pk and line.kind == OPEN:
            told.append(_("%(name)s against %(other)s: it is still to be played.") % facts)
        elif pk < other.pk and not old.counts:
            told.append(_("%(name)s against %(other)s: it counts again.") % facts)
    return told
