from django.urls import path

from tournaments.dialogs import admin, api
from tournaments.dialogs.catalogue import DIALOGS

ADMIN = [
    path("tournaments/<uuid:tournament_id>/do/<slug:slug>/", admin.dialog, name="dialog"),
]
API = [
    path(f"tournaments/<uuid:tournament_id>/{slug}/", api.view_for(dialog), name=f"dialog-{slug}")
    for slug, dialog in DIALOGS.items()
]
