"""A stored word list, searched as it lies."""

from bisect import bisect_right
from collections.abc import Iterator

BLOCK_BYTES = 1024


class SortedWords:
    """Making a set of three million words would hold up every other request for over a second.

    So the text is only cut into blocks, and a word is looked for in the one block that could hold it.
    """

    def __init__(self, text: bytes) -> None:
        """`text` is UTF-8, sorted, with a word on each line."""
        self.text = b"\n%b\n" % text
        breaks = {self.text.find(b"\n", at) for at in range(0, len(self.text), BLOCK_BYTES)}
        self.breaks = sorted(breaks | {len(self.text) - 1})
        self.first_words = [self.text[at + 1 : self.text.find(b"\n", at + 1)] for at in self.breaks[:-1]]

    def __contains__(self, word: object) -> bool:
        wanted = str(word).encode()
        block = bisect_right(self.first_words, wanted)
        return bool(block) and self.text.find(b"\n%b\n" % wanted, self.breaks[block - 1], self.breaks[block] + 1) >= 0

    def __iter__(self) -> Iterator[str]:
        return iter(self.text.decode().split())
