"""Reading a number from a query or a form, where anything else counts as none."""


def number_in(text: str | None, most: int = 10**15) -> int | None:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 20 and int(text) <= most else None
