"""Who gets each prize."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.privacy.masking import mask_for
from tournaments.models import Division, Entrant, Prize
from tournaments.snapshot import Snapshot
from tournaments.standings.prize_measures import Contender, Kind, Measures, in_words
from tournaments.standings.scorecards import cards_of

TYPED_IN = (Kind.HIGH_WORD, Kind.THEME_WORD)
NOT_STATISTICS = (Kind.PLACE, Kind.CLASS, Kind.ROUNDS, *TYPED_IN)
CENT = Decimal("0.01")

Holder = Entrant | str  # A team goes by its name.


class Winner(NamedTuple):
    name: str
    figure: str
    told: str  # The figure as pages show it.
    game: str
    holder: Holder
    amount: Decimal = Decimal(0)  # Their part of this prize.
    total: Decimal = Decimal(0)  # What they get from all the division's prizes.


@dataclass(slots=True)
class Award:
    prize: Prize
    winners: list[Winner]
    passed_over: Entrant | None = None  # Named by the director, but they win another prize instead.

    @property
    def names(self) -> str:
        return ", ".join(winner.name for winner in self.winners)

    @property
    def is_tie(self) -> bool:
        return len(self.winners) > 1

    @property
    def is_named(self) -> bool:
        """Whether the director named the winner of a prize that otherwise goes by the results."""
        return bool(self.winners and self.prize.awarded_to_id) and not self.is_typed_in and not self.passed_over

    @property
    def share(self) -> Decimal:
        """What each winner gets, but for an odd cent."""
        return min((winner.amount for winner in self.winners), default=Decimal(0))

    @property
    def with_odd_cent(self) -> list[Winner]:
        share = self.share
        return [winner for winner in self.winners if winner.amount > share]

    @property
    def is_typed_in(self) -> bool:
        return self.prize.kind in TYPED_IN


def winner(measures: Measures, prize: Prize, candidate: Contender) -> Winner:
    game = ""
    if line := candidate.line:
        facts = {"round": line.round, "score": line.score, "against": line.against, "opponent": measures.opponent(line)}
        if line.played_on:
            game = _("%(date)s, %(score)s–%(against)s against %(opponent)s") % (
                facts | {"date": date_format(line.played_on)}
            )
        else:
            game = _("round %(round)d, %(score)s–%(against)s against %(opponent)s") % facts
    told = candidate.note or (candidate.figure and in_words(prize.kind, candidate.figure))
    return Winner(str(candidate.holder), candidate.note or candidate.figure, told, game, candidate.holder)


def leaders(candidates: list[Contender], passed_over: int = 0) -> list[Contender]:
    return [
        candidate
        for best in candidates[passed_over : passed_over + 1]
        for candidate in candidates
        if candidate.merit == best.merit
    ]


def in_order_of_value(prizes: Iterable[Prize]) -> list[Prize]:
    return sorted(prizes, key=lambda prize: (-prize.value, prize.kind != Kind.PLACE, prize.place, prize.pk))


def awards(snapshot: Snapshot, division: Division) -> list[Award]:
    """In order of value. With one prize each, a named winner is passed over for a prize that would cost them more."""
    cards, prizes = cards_of(snapshot, division), in_order_of_value(snapshot.prizes[division.pk])
    measures = Measures(snapshot.division_by_id[division.pk], cards)
    decided = {
        prize: decided_winner(measures, prize, card.entrant)
        for prize in prizes
        if (card := cards.get(prize.awarded_to_id or 0))
    }
    given = allot(measures, prizes, decided)
    passed_over = {}
    for prize in reversed(list(decided)) if snapshot.tournament.one_prize_each else ():
        named = cards[prize.awarded_to_id or 0].entrant
        others = {other: contender for other, contender in decided.items() if other != prize}
        otherwise = allot(measures, prizes, others)
        won = [award.prize for award in won_by(named, otherwise) if earned_by(award.prize) != earned_by(prize)]
        is_named_twice = any(other in others for other in won)
        gains = total_of(named, otherwise) > total_of(named, given)
        # Within a series, the director's word on who came where stands.
        if is_named_twice or (gains and any(other.series != prize.series for other in won)):
            given, decided, passed_over[prize] = otherwise, others, named
    for award in given:
        award.passed_over = passed_over.get(award.prize)
    return given


def won_by(holder: Holder, given: Iterable[Award]) -> list[Award]:
    return [award for award in given if any(sharer.holder == holder for sharer in award.winners)]


def total_of(holder: Holder, given: Iterable[Award]) -> Decimal:
    return next((sharer.total for sharer in payouts(given) if sharer.holder == holder), Decimal(0))


def allot(measures: Measures, prizes: Sequence[Prize], decided: Mapping[Prize, Contender]) -> list[Award]:
    """A second prize for one place, such as a trophy beside the money, has the first's winners."""
    main = {earned_by(prize): prize for prize in reversed(prizes)}
    worth = {prize: Decimal(0) for prize in prizes if main[earned_by(prize)] == prize}
    for prize in prizes:
        if prize in worth or prize not in decided:
            worth[main[earned_by(prize)]] += prize.value
    earners = main_winners(measures, worth, decided)
    given = []
    for prize in prizes:
        candidates = [decided[prize]] if prize in decided else earners[main[earned_by(prize)]]
        given.append(Award(prize, [winner(measures, prize, candidate) for candidate in candidates]))
    share_out(given)
    return given


def earned_by(prize: Prize) -> object:
    """Two word prizes are for different words."""
    return prize.pk if prize.kind in TYPED_IN else (prize.series, prize.place)


def decided_winner(measures: Measures, prize: Prize, entrant: Entrant) -> Contender:
    earned = next(
        (candidate for candidate in measures.ranked(prize) if candidate.holder == entrant), Contender((), entrant, "")
    )
    note = mask_for(measures.division.tournament.club_id, about=[entrant.player_id])(prize.note)
    return earned._replace(note=note)


class PrizeOffer(NamedTuple):
    """Who would take a prize if it were awarded next."""

    prize: Prize
    places: dict[int, list[Contender]]  # Those of its series that they would fill.
    each: Decimal  # What each of them would be paid.


def main_winners(
    measures: Measures, worth: Mapping[Prize, Decimal], decided: Mapping[Prize, Contender]
) -> dict[Prize, list[Contender]]:
    """People who are level fill as many places as there are of them, and share the prizes for those places.

    The prize that pays most to each of its winners is awarded first. So with one prize each, nobody is kept from a
    prize by a smaller share of a larger one.
    """
    winners = {prize: [decided[prize]] for prize in worth if prize in decided}
    filled: dict[object, dict[int, list[Contender]]] = defaultdict(dict)  # By series, then place.
    for prize, group in winners.items():
        if prize.kind not in TYPED_IN:
            filled[prize.series][prize.place] = group

    def offer_of(prize: Prize) -> PrizeOffer:
        served = winners if measures.division.tournament.one_prize_each else filled[prize.series]
        passed_over = {candidate.holder for group in served.values() for candidate in group}
        eligible = [candidate for candidate in measures.ranked(prize) if candidate.holder not in passed_over]
        places = fill_place(prize.place, eligible, filled[prize.series])
        shared = sum(worth[other] for other in left if other.series == prize.series and other.place in places)
        return PrizeOffer(prize, places, Decimal(shared) / max(len(places), 1))

    while left := sorted((prize for prize in worth if prize not in winners), key=worth.__getitem__, reverse=True):
        best = offer_of(left[0])
        for prize in left[1:]:
            if worth[prize] > best.each and (offer := offer_of(prize)).each > best.each:
                best = offer
        filled[best.prize.series] |= best.places
        winners[best.prize] = []  # It stays so if nobody has earned it.
        for prize in left:
            if prize.series == best.prize.series and prize.place in best.places:
                winners[prize] = best.places[prize.place]
    return winners


def fill_place(place: int, eligible: list[Contender], filled: Mapping[int, object]) -> dict[int, list[Contender]]:
    """Whoever comes in that place, under each place that they fill. A place with no prize still takes someone."""
    free = [number for number in range(1, place + len(eligible) + len(filled)) if number not in filled]
    if not eligible or not (group := leaders(eligible, free.index(place))):
        return {}
    first = eligible.index(group[0])
    return dict.fromkeys(free[first : first + len(group)], group)


def share_out(given: Sequence[Award]) -> None:
    """Split each prize to the cent. An odd cent goes to whoever has had fewest of them."""
    odd_cents: Counter[Holder] = Counter()
    totals: dict[Holder, Decimal] = defaultdict(Decimal)
    for award in given:
        cents, left_over = divmod(int(award.prize.value / CENT), len(award.winners) or 1)
        lucky = sorted((sharer.holder for sharer in award.winners), key=odd_cents.__getitem__)[:left_over]
        odd_cents.update(lucky)
        award.winners = [sharer._replace(amount=(cents + (sharer.holder in lucky)) * CENT) for sharer in award.winners]
        for sharer in award.winners:
            totals[sharer.holder] += sharer.amount
    for award in given:
        award.winners = [sharer._replace(total=totals[sharer.holder]) for sharer in award.winners]


def payouts(given: Iterable[Award]) -> list[Winner]:
    """Each person or team that gets money, once, with the largest total first."""
    paid = {sharer.holder: sharer for award in given for sharer in award.winners if sharer.total}
    return sorted(paid.values(), key=lambda sharer: (-sharer.total, sharer.name))


def statistics(snapshot: Snapshot, division: Division) -> list[Award]:
    """The leaders by every measure, whether or not it has a prize."""
    measures = Measures(division, cards_of(snapshot, division))
    prizes = (Prize(kind=kind) for kind in Kind if kind not in NOT_STATISTICS)
    return [
        Award(prize, [winner(measures, prize, leader) for leader in leading])
        for prize in prizes
        if (leading := leaders(measures.ranked(prize)))
    ]
