"""For the packages that know nothing of Django."""


def gettext_noop(sentence: str) -> str:
    """Marks a sentence for the translators. It is translated where it is shown."""
    return sentence
