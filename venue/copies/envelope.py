"""Whatever passes between two sites, over the network or as a file, is gzipped JSON with a format number."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import DataError, IntegrityError
from django.utils.translation import gettext as _

from clubs.doors import WouldBreak
from games.rules.errors import RulesError
from text.limits import LARGEST_UNPACKED, LARGEST_UPLOAD
from venue.copies.tables import layout_digest
from web.refusals import BadInput, Conflict, TooLarge

FORMAT = 1
Message = dict[str, Any]
# What gzip, json, the fields and the database raise on values that no Tilehall would have written.
DAMAGE = (
    *(gzip.BadGzipFile, EOFError, zlib.error, RecursionError, LookupError, TypeError, ValueError, AttributeError),
    *(OverflowError, ValidationError, ObjectDoesNotExist, DataError, IntegrityError, RulesError, WouldBreak),
)


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Put it outside the transaction, whose keys are checked as it commits."""
    try:
        yield
    except DAMAGE as error:
        detail = _("The copy is damaged, or is not of a Tilehall event, so nothing was changed (%(cause)s).")
        raise BadInput("damaged_copy", detail % {"cause": f"{type(error).__name__}: {error}"[:200]}) from None


def from_newer() -> BadInput:
    return BadInput("newer_copy", _("A newer Tilehall made this copy. Upgrade this one first."))


def require_same_version(message: Message) -> None:
    if message["layout"] != layout_digest():
        raise Conflict("other_version", _("The two sites run different versions of Tilehall. Upgrade the older."))


def seal(message: Message) -> bytes:
    return gzip.compress(json.dumps({"format": FORMAT, **message}, separators=(",", ":")).encode(), 6)


def unseal(source: IO[bytes] | Any) -> Message:
    if len(data := source.read(LARGEST_UPLOAD + 1)) <= LARGEST_UPLOAD:
        with refusing_damage():
            if len(text := gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_UNPACKED + 1)) <= LARGEST_UNPACKED:
                message: Message = json.loads(text)
                if message["format"] > FORMAT:
                    raise from_newer()
                return message
    raise TooLarge("copy_too_large", _("A copy can be at most 30 MB, and 200 MB once unpacked."))
