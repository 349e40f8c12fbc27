"""Names in results that may mean someone on the list of people that was sent with them."""

from collections import defaultdict

from text.likeness import likeness_key
from text.name_forms import familiar_forms, near_names
from text.names import speaking_order
from tournaments.formats.events import FilePlayer, Reading


def settle_listed_names(reading: Reading) -> None:
    """Ask about each, and give it the list's spelling if the director says so. Two in one division are two people."""
    listed = {person.name: person.name for person in reading.people}
    known = set(map(likeness_key, listed))
    appearances: dict[str, list[FilePlayer]] = defaultdict(list)
    divisions: dict[str, set[int]] = defaultdict(set)
    for at, division in enumerate(division for event in reading.events for division in event.divisions):
        for person in division.people:
            divisions[key := likeness_key(person.name)].add(at)
            if key not in known:
                appearances[speaking_order(person.name)].append(person)

    def are_apart(name: str, other: str) -> bool:
        return divisions[likeness_key(name)].isdisjoint(divisions[likeness_key(other)])

    near, familiar = near_names(list(appearances), listed), familiar_forms(list(appearances), listed, are_apart)
    for name, people in appearances.items():
        offered = {other: other for other in (*near.get(name, ()), *familiar.get(name, ())) if are_apart(name, other)}
        if offered and (meant := reading.ask(f"listed:{name}", {"someone else": name, **offered})) in offered:
            divisions[likeness_key(meant)] |= divisions[likeness_key(name)]
            for person in people:
                person.name = meant
