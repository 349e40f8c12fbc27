"""The games and people that a file for another program would get wrong."""

from collections import Counter
from collections.abc import Callable, Iterator

from text.names import name_key, speaking_order
from text.translation import gettext_noop as _
from tournaments.formats.events import FileDivision, FileEvent, FilePlayer, FileRound, half_wins_for
from tournaments.formats.remarks import Remark
from tournaments.formats.tou import tou_names, wespa_key, written_rounds
from tournaments.formats.writing import bye_spread, in_ascii, names_apart, tie_setting

Check = Callable[[FileEvent], Iterator[Remark]]


def everyone(event: FileEvent) -> list[FilePlayer]:
    return [person for division in event.divisions for person in division.people]


def about(template: str, person: FilePlayer, **facts: object) -> Remark:
    return Remark(template, {"name": speaking_order(person.name), **facts})


def games_where(template: str, is_wrong: Callable[[FileEvent, int, FileRound, FileRound], bool]) -> Check:
    def in_division(event: FileEvent, division: FileDivision) -> Iterator[Remark]:
        for game in sorted(division.meetings()):
            one, other = division.people[game.first - 1], division.people[game.second - 1]
            if is_wrong(event, game.round, one.entries[game.round], other.entries[game.round]):
                yield about(template, one, other=speaking_order(other.name), round=game.round)

    return lambda event: (remark for division in event.divisions for remark in in_division(event, division))


def byes_where(template: str, is_wrong: Callable[[FileEvent, FileRound], bool]) -> Check:
    return lambda event: (
        about(template, person, round=round_)
        for person in everyone(event)
        for round_, entry in person.entries.items()
        if not entry.opponent and is_wrong(event, entry)
    )


def margin(one: FileRound, other: FileRound) -> int:
    return (one.score or 0) - (other.score or 0)


wrong_winners = games_where(
    _("round %(round)d, %(name)s – %(other)s: the scores alone will say who won, and give another result"),
    lambda _event, _round, one, other: one.score is not None and one.half_wins != half_wins_for(margin(one, other)),
)
provisional_scores = games_where(
    _("round %(round)d, %(name)s – %(other)s: a provisional score will look final"),
    lambda _event, _round, one, _other: one.is_provisional,
)
open_games = games_where(
    _("round %(round)d, %(name)s – %(other)s: there is no result yet, so the game is left out"),
    lambda _event, _round, one, _other: one.score is None,
)
uncapped_games = games_where(
    _("round %(round)d, %(name)s – %(other)s: the spread will not be capped"),
    lambda event, round_, one, other: event.capped(margin(one, other), round_) != margin(one, other),
)
negative_scores = games_where(
    _("round %(round)d, %(name)s – %(other)s: older programs misread a score below 0"),
    lambda _event, _round, one, other: min(one.score or 0, other.score or 0) < 0,
)
scores_of_nothing = games_where(
    _("round %(round)d, %(name)s – %(other)s: CoCo takes a score of 0 for a forfeit, and does not rate the game"),
    lambda _event, _round, one, other: 0 in (one.score, other.score),
)
TIE_LOST = _("round %(round)d, %(name)s: the unplayed game will not count as a tie")
tied_byes = byes_where(TIE_LOST, lambda _event, entry: entry.half_wins == 1)
byes_without_spread = byes_where(
    _("round %(round)d, %(name)s: the bye or forfeit loses its spread"), lambda _event, entry: bool(entry.score)
)
byes_worth_one = byes_where(
    _("round %(round)d, %(name)s: the bye is written as +1, so that it counts as a win"),
    lambda _event, entry: bye_spread(entry) != (entry.score or 0),
)


def tied_byes_in_tsh(event: FileEvent) -> Iterator[Remark]:
    return iter(()) if tie_setting(event) else tied_byes(event)


def penalties(event: FileEvent) -> Iterator[Remark]:
    return (about(_("%(name)s: the penalty is left out"), person) for person in everyone(event) if person.penalties)


def absences(event: FileEvent) -> Iterator[Remark]:
    template = _("round %(round)d, %(name)s: not playing will count as a forfeit")
    for division in event.divisions:
        for person, rounds in zip(division.people, written_rounds(division), strict=True):
            yield from (about(template, person, round=at) for at in range(1, rounds + 1) if at not in person.entries)


def taken_for_byes(event: FileEvent) -> Iterator[Remark]:
    """WESPA's importer looks for these letters anywhere in a name, across its spaces: Abby Evans has them."""
    template = _("%(name)s: WESPA takes a name with the letters BYE for a bye, so tell its ratings officer")
    for division, names in zip(event.divisions, tou_names(event), strict=True):
        for person, name in zip(division.people, names, strict=True):
            if "BYE" in wespa_key(name):
                yield about(template, person)


def respelt_by(spell: Callable[[FileEvent], list[list[str]]]) -> Check:
    return lambda event: (
        about(_("%(name)s is written as %(written)s"), person, written=name)
        for division, names in zip(event.divisions, spell(event), strict=True)
        for person, name in zip(division.people, names, strict=True)
        if name != speaking_order(person.name)
    )


def ascii_names(event: FileEvent) -> list[list[str]]:
    return [[in_ascii(speaking_order(person.name)) for person in division.people] for division in event.divisions]


def namesakes(event: FileEvent) -> Iterator[Remark]:
    people = {name_key(person.name): person for person in everyone(event)}
    counts = Counter(name_key(person.name) for person in everyone(event))
    return (about(_("more than one player is called %(name)s"), people[key]) for key in counts if counts[key] > 1)


IN_ALL = (wrong_winners, provisional_scores)
IN_TSH = (*IN_ALL, namesakes, tied_byes_in_tsh, byes_worth_one)
IN_NASPA = (*IN_ALL, respelt_by(ascii_names), namesakes, tied_byes, byes_worth_one, penalties, uncapped_games)
IN_TOU = (
    *IN_ALL,
    respelt_by(tou_names),
    open_games,
    absences,
    penalties,
    uncapped_games,
    byes_without_spread,
    negative_scores,
    taken_for_byes,
)
IN_CSV = (*IN_ALL, respelt_by(names_apart), open_games, tied_byes, byes_worth_one, penalties, uncapped_games)
IN_COCO = (*IN_CSV, scores_of_nothing)
