"""A book's sheet of members, which comes again each week with the games."""

import hashlib

from clubs.matching import Matches
from text.names import name_key
from tournaments.files.queries.names import names_of
from tournaments.formats.events import Reading


def digest_of(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def leave_out_old_details(reading: Reading, matches: Matches) -> dict[str, str]:
    """Leave out each member's details that the book gave last time, since the member may have changed them here.

    An erased member's are all left out. Return what to remember for the next time, as digests.
    """
    remembered = {}
    for key, person in zip(map(name_key, names_of(reading.people)), reading.people, strict=True):
        member = matches.sure.get(key)
        if member and member not in matches.full_names:
            person.details = {}
        for field, value in list(person.details.items()):
            remembered[cell := digest_of(key, field)] = digest_of(key, field, value)
            if member and reading.earlier_answers.get(cell) == remembered[cell]:
                del person.details[field]
    return remembered
