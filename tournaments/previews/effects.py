"""How a change would move places, prizes and the rounds that are paired already."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.doors import checked_already
from games.models import Game
from ratings.queries.estimates import preview_correction
from ratings.queries.waiting import rated_games_of
from tournaments.changes.door import changing
from tournaments.models import Entrant, Round, Tournament, Trait
from tournaments.places import overfull_notice
from tournaments.planning.queries.brackets import Cut, knockout_of, wrong_cut
from tournaments.planning.queries.broken_rules import unkept
from tournaments.planning.queries.pairing_input import is_out_of_date
from tournaments.previews.consequences import Placements, consequences, fixtures_changed
from tournaments.snapshot import Snapshot
from tournaments.standings.awards import awards
from tournaments.standings.places import standings
from tournaments.standings.scorecards import Scorecard, cards_of

UNSTARTED = (Round.State.DRAFT, Round.State.PUBLISHED)
MOST_TOLD = 40
# Each gives sentences about what a higher app makes of the standings. A preview tells those that a change brings about.
VERDICTS: list[Callable[[Snapshot], list[str]]] = []


class Moved(NamedTuple):
    name: str
    before: Any
    after: Any


@dataclass(frozen=True, slots=True)
class Effect:
    told: list[str]
    places: list[Moved]
    prizes: list[Moved]
    stale_rounds: list[int]  # Unstarted, and paired on what is being changed.


@dataclass(frozen=True, slots=True)
class Picture:
    places: dict[Entrant, int]
    prizes: dict[int, tuple[str, str]]
    sound_rounds: dict[int, int]
    kept_in_bracket: list[Entrant]
    placements: Placements
    unkept: list[str]  # Rules that will not hold, play-offs that the results no longer bear out, and `VERDICTS`.
    named: list[tuple[Entrant, str]]  # Each prize whose winner the director named.


def told_cut(cut: Cut, cards: Mapping[int, Scorecard]) -> str:
    left_out, let_in = (", ".join(str(cards[pk].entrant) for pk in some) for some in (cut.left_out, cut.let_in))
    told = _("These results would put %(left_out)s in the play-off, instead of %(let_in)s.")
    follows = (
        _("To do that, pair round %(round)d again.") % {"round": cut.first.number}
        if cut.first.state in UNSTARTED
        else _("The bracket stays as it is.")
    )
    return f"{told % {'left_out': left_out, 'let_in': let_in}} {follows}"


def picture(tournament: Tournament) -> Picture:
    seen = Picture({}, {}, {}, [], Placements(), [], [])
    snapshot = Snapshot(Tournament.objects.get(pk=tournament.pk))
    seen.unkept.extend(filter(None, [overfull_notice(snapshot.tournament)]))
    seen.unkept.extend(sentence for verdicts in VERDICTS for sentence in verdicts(snapshot))
    for division in snapshot.divisions:
        cards = cards_of(snapshot, division)
        seen.placements.add(snapshot, division)
        seen.places.update({row.entrant: row.rank for row in standings(cards)})
        for award in awards(snapshot, division):
            seen.prizes[award.prize.pk] = (award.prize.label, award.names)
            if award.is_named:
                seen.named.append((cards[award.prize.awarded_to_id or 0].entrant, award.prize.label))
        if Trait.ROUNDS not in tournament.traits:
            continue
        seen.unkept.extend(unkept(division))
        unstarted = division.rounds.filter(state__in=UNSTARTED)
        seen.sound_rounds.update({round_.pk: round_.number for round_ in unstarted if not is_out_of_date(round_)})
        if any(card.reached for card in cards.values()):
            rounds = list(division.rounds.all())
            if knockout := knockout_of(rounds, cards):
                seen.kept_in_bracket.extend(cards[pk].entrant for pk in knockout.kept)
            if cut := wrong_cut(rounds, cards):
                seen.unkept.append(told_cut(cut, cards))
    return seen


def moved_ratings(tournament: Tournament, game: Game, scores: Sequence[int]) -> list[Moved]:
    """If the game had these scores. Someone who is not in this event can move too, through a later one."""
    moves = preview_correction(game, scores)
    entrants = {entrant.player_id: entrant for entrant in Snapshot(tournament).entrants} if moves else {}
    return [Moved(str(entrants.get(player.pk, player)), before, after) for player, before, after in moves]


def preview(tournament: Tournament, change: Callable[[], object]) -> Effect:
    """Raises whatever refusal the change itself would."""
    before, rated = picture(tournament), rated_games_of(tournament.club, tournament.subject)
    with transaction.atomic():
        log = tournament.club.log.filter(subject=tournament.subject)
        # The change checks its own permission, and the door must close before its effect can be seen.
        with changing(None, tournament, by=checked_already, needs=None, even_finished=True):
            latest = log.values_list("pk", flat=True).first() or 0
            change()
        told = [audit.sentence(entry) for entry in log.filter(pk__gt=latest).reverse()]
        told += rated_games_of(tournament.club, tournament.subject).told_since(rated)
        after = picture(tournament)
        transaction.set_rollback(True)
    has_rounds = Trait.ROUNDS in tournament.traits
    follows = (consequences if has_rounds else fixtures_changed)(before.placements, after.placements)
    told += follows[:MOST_TOLD]
    if more := len(follows[MOST_TOLD:]):
        told.append(_("and %(count)d more") % {"count": more})
    told += [sentence for sentence in after.unkept if sentence not in before.unkept]
    kept = _(
        "%(name)s would no longer have won the match, but is in the next stage already. The bracket stays as it is."
    )
    told += [kept % {"name": name} for name in after.kept_in_bracket if name not in before.kept_in_bracket]
    keeps = _("%(name)s changes place, but keeps %(prize)s because you named them as its winner. Check the prizes.")
    moved = [(entrant, prize) for entrant, prize in after.named if before.places.get(entrant) != after.places[entrant]]
    told += [keeps % {"name": entrant, "prize": prize} for entrant, prize in moved]
    places = [Moved(str(entrant), before.places.get(entrant), rank) for entrant, rank in after.places.items()]
    prizes = [Moved(label, before.prizes.get(pk, ("", ""))[1], names) for pk, (label, names) in after.prizes.items()]
    return Effect(
        told,
        [place for place in places if place.before not in (None, place.after)],
        [prize for prize in prizes if prize.before != prize.after],
        sorted({number for pk, number in before.sound_rounds.items() if pk not in after.sound_rounds}),
    )
