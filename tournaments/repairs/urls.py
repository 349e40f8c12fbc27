from django.urls import path

from tournaments.repairs import admin

ADMIN = [
    path("tournaments/<uuid:tournament_id>/log/", admin.log, name="tournament-log"),
    path("tournaments/<uuid:tournament_id>/repairs/", admin.repairs, name="repairs"),
]
