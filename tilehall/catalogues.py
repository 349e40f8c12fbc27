"""The translations: compiling them, bringing them up to date with the code, and finding their faults."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polib
from django.utils.translation.template import templatize

KEYWORDS = "gettext_noop gettext_lazy ngettext_lazy:1,2 pgettext:1c,2 npgettext:1c,2,3 pgettext_lazy:1c,2"
NOT_PRODUCT = {"tests", "benchmarks", "docs"}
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


def extract(root: Path) -> list[polib.POEntry]:
    """Every string of the code and the templates, sorted, so that moving code changes no catalogue."""
    packages = [each.parent for each in root.glob("*/__init__.py") if each.parent.name not in NOT_PRODUCT]
    sources = sorted(path for package in packages for path in package.rglob("*.py"))
    with tempfile.TemporaryDirectory() as scratch:
        for number, template in enumerate(sorted((root / "templates").rglob("*.*"))):
            sources.append(Path(scratch, f"{number}.py"))
            sources[-1].write_text(templatize(template.read_text("utf-8"), origin=str(template)), "utf-8")
        options = ["--language=Python", "--from-code=UTF-8", "--add-comments=Translators", "--force-po", "--output=-"]
        keywords = [f"--keyword={each}" for each in [*KEYWORDS.split(), "npgettext_lazy:1c,2,3"]]
        found = subprocess.run(["xgettext", *options, *keywords, *sources], capture_output=True, check=True)
    return sorted(polib.pofile(found.stdout.decode()), key=identity)


def identity(entry: polib.POEntry) -> tuple[str, str, str]:
    return entry.msgid, entry.msgctxt or "", entry.msgid_plural


def forms_of(catalogue: polib.POFile) -> range:
    return range(int(re.findall(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[0]))


def update(path: Path, strings: list[polib.POEntry]) -> None:
    catalogue = polib.pofile(str(path), wrapwidth=0)
    known = {identity(entry): entry for entry in catalogue if not entry.obsolete}
    catalogue.clear()
    for string in strings:
        entry = known.get(identity(string)) or polib.POEntry(
            msgid=string.msgid, msgctxt=string.msgctxt, msgid_plural=string.msgid_plural
        )
        entry.occurrences, entry.comment = [], string.comment
        entry.flags = ["fuzzy"] * entry.fuzzy + [flag for flag in string.flags if flag != "fuzzy"]
        if entry.msgid_plural:
            entry.msgstr_plural = {form: entry.msgstr_plural.get(form, "") for form in forms_of(catalogue)}
        catalogue.append(entry)
    catalogue.save(newline="\n")


def placeholders(text: str) -> list[str]:
    """Named ones may repeat and move. Tags count too, and so does a lone %, which would break formatting."""
    found = [each for each in PLACEHOLDER.findall(text) if each != "%%"]
    named = {each for each in found if each.startswith("%(")}
    return sorted([*named, *(each for each in found if each not in named)])


def faults(path: Path, strings: list[polib.POEntry]) -> Iterator[str]:
    catalogue = polib.pofile(str(path))
    left = {identity(entry): entry for entry in catalogue if not entry.obsolete}
    for string in strings:
        entry = left.pop(identity(string), None) or polib.POEntry()
        plurals = [entry.msgstr_plural.get(form, "") for form in forms_of(catalogue)]
        texts = plurals if string.msgid_plural else [entry.msgstr]
        if not all(text.strip() for text in texts):
            yield f"untranslated: {string.msgid!r}"
        elif entry.fuzzy:
            yield f"fuzzy: {string.msgid!r}"
        # Every form needs the plural's placeholders: Russian uses its first form for 21 as well as 1.
        elif any(placeholders(text) != placeholders(string.msgid_plural or string.msgid) for text in texts):
            yield f"placeholders differ: {string.msgid!r}"
    for entry in [*left.values(), *catalogue.obsolete_entries()]:
        yield f"stale: {entry.msgid!r}"
