"""The word list that `--words` names."""

from argparse import ArgumentParser
from pathlib import Path

from games.rules.tiles import TileSet
from games.words.reading import ListTooLarge, NotAWordList, read_words
from text.limits import LARGEST_UNPACKED


def words_in(parser: ArgumentParser, file: str, tile_set: TileSet) -> set[str]:
    try:
        with Path(file).open("rb") as source:
            return read_words(source.read(min(Path(file).stat().st_size, LARGEST_UNPACKED + 1)), tile_set)[0]
    except OSError as error:
        parser.error(f"{file} cannot be read: {error.strerror}")
    except ListTooLarge:
        parser.error(f"{file} has more than 5 million words or 200 MB")
    except NotAWordList:
        parser.error(f"{file} has no words that the {tile_set.name} tiles can spell")
