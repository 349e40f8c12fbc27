"""Turns the manual's Markdown into pages."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from django.urls import reverse

from text.names import fold

if TYPE_CHECKING:
    from markdown_it.token import Token

# Every other page follows these, by title.
READING_ORDER = (
    "first-night",
    "first-tournament",
    "laptop",
    "directing",
    "seasons",
    "entries",
    "venue",
    "clubs",
    "association",
    "mail",
)
FOR_PROGRAMMERS = ("api", "architecture", "hosting", "languages", "performance")


class Section(NamedTuple):
    heading: str
    anchor: str
    words: list[str]


@dataclass(frozen=True, slots=True)
class HelpPage:
    name: str
    title: str
    html: str
    sections: list[Section]  # The first is what stands under the title.


def anchor_for(heading: str) -> str:
    """As code hosts make them, so that one link serves both the files and the site."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def point_at_site(token: "Token", names: set[str]) -> None:
    if token.type == "image":
        token.attrs["src"] = reverse("help-picture", args=[Path(str(token.attrs["src"])).stem])
    elif token.type == "link_open" and not re.match("https?:|#", href := str(token.attrs["href"])):
        file, mark, anchor = href.partition("#")
        if (name := file.removesuffix(".md")) in names:
            token.attrs["href"] = reverse("help-page", args=[name]) + mark + anchor
        else:
            del token.attrs["href"]  # A file of the source code, which the site does not serve.


def read_page(file: Path, names: set[str]) -> HelpPage:
    from markdown_it import MarkdownIt  # Slow to import, and only Help needs it.

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(file.read_text("utf-8"))
    sections: list[Section] = []
    for token, following in zip(tokens, [*tokens[1:], tokens[0]], strict=True):
        if token.type == "heading_open":
            token.attrs["id"] = anchor = anchor_for(following.content)
            sections.append(Section(following.content.replace("`", ""), anchor, []))
        if sections:
            sections[-1].words.append(fold(token.content))
        for child in token.children or ():
            point_at_site(child, names)
    html = markdown.renderer.render(tokens, markdown.options, {})
    return HelpPage(file.stem, sections[0].heading, html, sections)


@cache
def pages() -> dict[str, HelpPage]:
    files = list(Path(settings.DOCS_FOLDER).glob("*.md"))
    names = {file.stem for file in files}
    by_name = {
        page.name: page for page in sorted((read_page(file, names) for file in files), key=lambda page: page.title)
    }
    return {name: by_name[name] for name in READING_ORDER} | by_name


def search(typed: str) -> list[tuple[HelpPage, Section]]:
    wanted = fold(typed).split()
    return [
        (page, section)
        for page in pages().values()
        for section in page.sections
        if all(any(word in text for text in section.words) for word in wanted)
    ]
