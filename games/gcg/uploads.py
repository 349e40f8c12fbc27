"""The game files in an upload, which may hold zips."""

from collections.abc import Iterable, Iterator

from games.gcg.records import LARGEST_FILE
from text.archives import Room, members


def game_files(uploads: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
    """Of a zip, only the files that could be games."""
    room = Room()
    for name, data in uploads:
        if data.startswith(b"PK") or name.lower().endswith(".zip"):
            yield from members(name, data, (".gcg", ".txt"), LARGEST_FILE, room)
        else:
            yield name, data[: LARGEST_FILE + 1]
