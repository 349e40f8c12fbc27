"""Two names in one table of games that may be one player's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from text.likeness import alike_pairs
from text.name_forms import short_forms_of
from text.names import fold, name_key, speaking_order
from tournaments.formats.events import MOST_PLAYERS, Reading, digest_of_question
from tournaments.formats.extra_words import NAME_ALONE, name_alone

# In a long history, people who never met have names alike by chance. There, only an event's own are compared.
MOST_ACROSS_EVENTS, MOST_ASKED = 200, 50


class GameRow(NamedTuple):
    event: object
    round: int | None
    names: list[str]


@lru_cache(maxsize=4096)
def player_key(name: str) -> str:
    return name_key(speaking_order(name))


def long_and_short(keys: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Such as Ada Quill and Ada."""
    folded = {fold(key): key for key in keys}
    for whole, key in folded.items():
        yield from ((key, folded[form]) for form in short_forms_of(key) if form in folded and form != whole)


def settle_spellings(games: Iterable[GameRow], reading: Reading) -> dict[str, str]:
    """Ask about those who never met, nor played in one round. Return the fuller or commoner name by the other's key."""
    written: dict[str, str] = {}
    uses: Counter[str] = Counter()
    moments: dict[str, set[int]] = defaultdict(set)
    rounds: dict[object, int] = {}
    fields: dict[object, dict[str, None]] = defaultdict(dict)
    for at, game in enumerate(games):
        moment = at if game.round is None else rounds.setdefault((game.event, game.round), at)
        for name in game.names:
            written.setdefault(key := player_key(name), name)
            uses[key] += 1
            moments[key].add(moment)
            fields[game.event][key] = None
    groups = [list(written)] if len(written) <= MOST_ACROSS_EVENTS else list(map(list, fields.values()))
    alike = (pair for group in groups if len(group) <= MOST_PLAYERS for pair in alike_pairs(group))
    pairs = [(usual, rare) if uses[usual] >= uses[rare] else (rare, usual) for usual, rare in alike]
    pairs += [pair for field in fields.values() for pair in long_and_short(field)]
    once = {frozenset(pair): pair for pair in pairs}.values()  # The fuller name wins over the commoner.
    apart = [pair for pair in once if moments[pair[0]].isdisjoint(moments[pair[1]])]
    meant: dict[str, str] = {}

    def options_for(usual: str, rare: str) -> dict[str, str]:
        return {"two": f"{written[usual]}; {written[rare]}", "one": written[usual]}

    for usual, rare in apart[:MOST_ASKED]:
        # A book that grows may come to have the other spelling more often.
        if digest_of_question("spelling", options_for(rare, usual)) in reading.earlier_answers:
            usual, rare = rare, usual
        is_open = usual not in meant and rare not in meant and moments[usual].isdisjoint(moments[rare])
        if is_open and reading.ask(f"spelling:{written[rare]}={written[usual]}", options_for(usual, rare)) == "one":
            meant[rare] = written[usual]
            moments[usual] |= moments[rare]
    return meant | without_additions({key: name for key, name in written.items() if key not in meant}, reading)


def settle_spellings_across_tables(reading: Reading) -> None:
    """A book with a sheet for each year may spell a name one way in each. Those of one table were asked about there."""
    of_a_book = [event for event in reading.events if event.is_only_dated]
    tables = {table: number for number, table in enumerate(dict.fromkeys(event.table for event in of_a_book))}
    people = [(tables[event.table], one) for event in of_a_book for part in event.divisions for one in part.people]
    if len(tables) > 1:
        meant = settle_spellings((GameRow(None, table, [person.name]) for table, person in people), reading)
        for _table, person in people:
            person.name = meant.get(player_key(person.name), person.name)


def without_additions(written: dict[str, str], reading: Reading) -> dict[str, str]:
    """Ask about each name with more beside it, such as "(guest)", unless that tells it from another in the table."""
    alone = {key: name_alone(name[:250]) for key, name in written.items()}
    uses = Counter(map(player_key, alone.values()))
    longer = [key for key, name in alone.items() if name not in ("", written[key]) and uses[player_key(name)] == 1]
    return {
        key: alone[key]
        for key in longer[:MOST_ASKED]
        if reading.ask(f"added:{written[key]}", {NAME_ALONE: alone[key], "as written": written[key]}) == NAME_ALONE
    }
