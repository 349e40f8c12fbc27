"""The director's AdminSite. Each app adds its own pages from its `admin` package."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import URLPattern, URLResolver, path

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
# The stock site's other routes list and edit models, which would go around the services.
STOCK_PAGES = {"login", "logout", "password_change", "password_change_done"}


class DirectorSite(admin.AdminSite):
    site_header = site_title = "Tilehall"
    login_form = AuthenticationForm
    login_template = "admin/sign_in.html"
    password_change_template = "admin/password.html"
    password_change_done_template = "admin/password_changed.html"

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.pages: list[URLPattern] = []

    def has_permission(self, request: HttpRequest) -> bool:
        """Any account may come in; what it sees is scoped to its clubs, page by page."""
        return request.user.is_active

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {}

    def get_urls(self) -> list[URLResolver | URLPattern]:
        return [*self.pages, *(url for url in super().get_urls() if getattr(url, "name", None) in STOCK_PAGES)]


def page(route: str, name: str) -> Callable[[View], View]:
    """Put a view on the director's site as `admin:<name>`, behind its sign-in and CSRF check."""

    def add(view: View) -> View:
        site: Any = admin.site
        site.pages.append(path(route, site.admin_view(view), name=name))
        return view

    return add
