"""The site owner's view of clubs, users, jobs and the log, in Django's own admin. It only reads."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, reverse_lazy
from django.utils.translation import gettext_lazy as _

from clubs import audit
from clubs.models import AuditEntry, Club, User
from jobs.models import Job


class RecordsSite(admin.AdminSite):
    site_header = site_title = "Tilehall"
    index_title = _("Records")
    site_url = reverse_lazy("admin:site-status")  # type: ignore[assignment]
    final_catch_all_view = False

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def get_urls(self) -> list[URLResolver | URLPattern]:
        return [url for url in super().get_urls() if getattr(url, "name", None) != "view_on_site"]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied
        return redirect("admin:login")


class ReadOnly(admin.ModelAdmin[Any]):
    """A change made here would go around the services, and so around the log."""

    view_on_site = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Otherwise a filter in the address could spell out a password's hash."""
        return lookup.partition("__")[0] in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class ClubRecords(ReadOnly):
    list_display = fields = ("name", "slug", "is_public", "time_zone")
    search_fields = ("name", "slug")


class UserRecords(ReadOnly):
    list_display = fields = ("username", "is_superuser", "last_login", "date_joined")
    search_fields = ("username",)


class JobRecords(ReadOnly):
    list_display = fields = ("created_at", "kind", "state", "attempts", "finished_at", "error")
    list_filter = ("state", "kind")
    ordering = ("-created_at",)


class LogRecords(ReadOnly):
    list_display = fields = ("at", "club", "actor", "sentence", "reason")
    list_select_related = ("club", "actor", "undoes")
    search_fields = ("club__name", "actor__username", "action")

    def sentence(self, entry: AuditEntry) -> str:
        return audit.sentence(entry)


def records_site() -> RecordsSite:
    site = RecordsSite(name="records")
    for model, pages in {Club: ClubRecords, User: UserRecords, Job: JobRecords, AuditEntry: LogRecords}.items():
        site.register(model, pages)
    return site
