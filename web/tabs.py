"""A row of tabs, and under it the pages of the tab that is open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.safestring import SafeString

from web.fragments import fragment
from web.paths import path_to


@dataclass(frozen=True, slots=True)
class Page:
    label: Any
    route: str  # Its first argument is the club's slug or the tournament's id.
    arguments: tuple[str, ...] = ()  # Any that follow that one.
    leads_to: tuple[str, ...] = ()  # Routes with no link of their own, on which this page's link stays marked.
    for_helpers: bool = False
    when: Callable[[Any], object] | None = None  # Given the club or the tournament: whether to offer the page.
    new_window: bool = False


class Tab(NamedTuple):
    label: Any
    pages: Sequence[Page]  # The tab opens the first that is offered.


class Link(NamedTuple):
    label: Any
    href: str
    is_current: bool
    new_window: bool = False


class Rows(NamedTuple):
    tabs: list[Link]
    pages: list[Link]

    def drawn(self, label: str) -> SafeString:
        return fragment("web/tabs.html", label=str(label), tabs=tuple(self.tabs), pages=tuple(self.pages))


def rows_of(
    tabs: Sequence[Tab], request: HttpRequest, subject: object, key: object, *, directs: bool, route: str = ""
) -> Rows:
    """A page that is not listed counts as `route`, or else as the listed page that leads to it."""
    route = route or (request.resolver_match.view_name if request.resolver_match else "")
    offered = [
        (tab, page, path_to(page.route, key, *page.arguments))
        for tab in tabs
        for page in tab.pages
        if (directs or page.for_helpers) and (page.when is None or page.when(subject))
    ]
    listed = [page for _tab, page, href in offered if href == request.path]
    related = [page for _tab, page, _href in offered if route in (page.route, *page.leads_to)]
    current = next(iter(listed or related), None)
    rows = Rows([], [])
    for tab in tabs:
        links = [Link(page.label, href, page is current, page.new_window) for its, page, href in offered if its is tab]
        is_open = any(link.is_current for link in links)
        if links:
            rows.tabs.append(Link(tab.label, links[0].href, is_open))
        if is_open and len(links) > 1:
            rows.pages.extend(links)
    return rows
