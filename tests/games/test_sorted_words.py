import random

from games.queries.sorted_words import SortedWords


def test_a_stored_list_has_exactly_its_words():
    dice = random.Random(1)
    strings = {"".join(dice.choices("ABÉЖ", k=dice.randint(2, 7))) for _string in range(9000)}
    words = set(dice.sample(sorted(strings), len(strings) // 2))
    stored = SortedWords("\n".join(sorted(words)).encode())
    assert {string for string in strings | {"", "A", "ЯЯ"} if string in stored} == words
    assert list(stored) == sorted(words)
