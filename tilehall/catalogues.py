"""The translations: compiling them, and finding their faults."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import polib

PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+#0.\d]*[sdfr]|%|\{\w*\}|</?\w+")


def catalogues_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*/LC_MESSAGES/django.po"))


def compile_changed(folder: Path) -> None:
    """A wheel carries only compiled catalogues, so this has work in a checkout alone."""
    for source in catalogues_in(folder):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime_ns <= source.stat().st_mtime_ns:
            draft = source.with_suffix(f".{os.getpid()}.mo")  # Several processes start at once.
            polib.pofile(str(source)).save_as_mofile(str(draft))
            draft.replace(compiled)


def placeholders(text: str) -> list[str]:
    """Named ones may repeat and move. Tags count too, and so does a lone %, which would break formatting."""
    found = [mark for mark in PLACEHOLDER.findall(text) if mark != "%%"]
    named = {mark for mark in found if mark.startswith("%(")}
    return sorted([*named, *(mark for mark in found if mark not in named)])


def faults(path: Path) -> Iterator[str]:
    for entry in polib.pofile(str(path)):
        texts = entry.msgstr_plural.values() if entry.msgid_plural else [entry.msgstr]
        if not all(text.strip() for text in texts):
            yield f"untranslated: {entry.msgid!r}"
        elif entry.fuzzy:
            yield f"fuzzy: {entry.msgid!r}"
        # Every form needs the plural's placeholders: Russian uses its first form for 21 as well as 1.
        elif any(placeholders(text) != placeholders(entry.msgid_plural or entry.msgid) for text in texts):
            yield f"placeholders differ: {entry.msgid!r}"
