"""The director's AdminSite. Each app lists its pages in its `admin_urls`."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest
from django.urls import URLPattern, URLResolver

# The stock site's other routes list and edit models, which would go around the services.
STOCK_PAGES = {"login", "logout", "password_change", "password_change_done"}


class DirectorSite(admin.AdminSite):
    site_header = site_title = "Tilehall"
    login_form = AuthenticationForm
    login_template = "admin/sign_in.html"
    password_change_template = "admin/password.html"
    password_change_done_template = "admin/password_changed.html"

    def __init__(self, pages: Iterable[URLPattern]) -> None:
        super().__init__()
        self.pages = pages

    def has_permission(self, request: HttpRequest) -> bool:
        """Any account may come in; what it sees is scoped to its clubs, page by page."""
        return request.user.is_active

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {}

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """Every page is put behind the sign-in and the CSRF check."""
        guarded = [URLPattern(page.pattern, self.admin_view(page.callback), name=page.name) for page in self.pages]
        return [*guarded, *(url for url in super().get_urls() if getattr(url, "name", None) in STOCK_PAGES)]
