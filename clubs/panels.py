"""Places on a lower app's page that higher apps fill."""

from collections.abc import Callable
from typing import Generic, TypeVar

from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.models import Club, Membership, Player

Subject = TypeVar("Subject")


class Panels(Generic[Subject]):
    def __init__(self) -> None:
        self.panels: list[tuple[int, Callable[[HttpRequest, Subject], str]]] = []

    def add(self, order: int, panel: Callable[[HttpRequest, Subject], str]) -> None:
        """A panel returns rendered HTML, or nothing to stay out of the page."""
        self.panels.append((order, panel))

    def render(self, request: HttpRequest, subject: Subject) -> list[str]:
        return [panel(request, subject) for _, panel in sorted(self.panels, key=lambda entry: entry[0])]


DIRECTOR_HOME: Panels[Club] = Panels()
CLUB_PAGE: Panels[Club] = Panels()
MEMBER_PAGE: Panels[Membership] = Panels()
PLAYER_PAGE: Panels[Player] = Panels()
OWN_PAGE: Panels[Membership] = Panels()  # What a member sees through their own link.
DUPLICATES_PAGE: Panels[Club] = Panels()


def when_and_where(request: HttpRequest, club: Club) -> str:
    return render_to_string("clubs/when_and_where.html", {"club": club}, request)
