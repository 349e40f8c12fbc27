"""Unpacking zips within the limits, and keeping an upload's files as one value."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from text.limits import LARGEST_UNPACKED, MOST_FILES

DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


class BadArchive(Exception):
    """Its argument is the upload's name."""


class ArchiveTooLarge(Exception):
    pass


class Room:
    """What the archives of one upload may still unpack to."""

    def __init__(self) -> None:
        self.files, self.size = MOST_FILES, LARGEST_UNPACKED


def members(name: str, data: bytes, endings: tuple[str, ...], largest: int, room: Room) -> Iterator[tuple[str, bytes]]:
    """A zip's files with those endings. A file over the limit is cut just past it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            room.files -= len(archive.infolist())
            room.size -= sum(member.file_size for member in archive.infolist())
            if room.files < 0 or room.size < 0:
                raise ArchiveTooLarge
            for member in archive.infolist():
                base = member.filename.rpartition("/")[2].lower()
                if base.endswith(endings) and not base.startswith("."):
                    with archive.open(member) as source:
                        yield member.filename, source.read(largest + 1)
    except DAMAGE:
        raise BadArchive(name) from None


def pack(uploads: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number, (name, data) in enumerate(uploads):
            archive.writestr(f"{number}/{name}", data)  # Two uploads may share a name.
    return packed.getvalue()


def unpack(packed: bytes) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        for name in archive.namelist():
            yield name.partition("/")[2], archive.read(name)
