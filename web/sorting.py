"""Keys that sort by the reader's language."""

from django.utils.translation import get_language

from text.sorting import key_in, last_word_first


def alphabetical(text: str) -> str:
    """A key to sort by."""
    return key_in(text, (get_language() or "en").partition("-")[0])


def by_name(name: str) -> str:
    """A key to sort people by."""
    return alphabetical(last_word_first(name))
