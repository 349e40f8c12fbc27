from django.urls import path

from venue import admin

urlpatterns = [
    path("tournaments/<uuid:tournament_id>/venue/", admin.event_venue, name="venue"),
    path("tournaments/<uuid:tournament_id>/venue/line/", admin.line, name="venue-line"),
    path("clubs/<slug:slug>/other-sites/", admin.other_sites, name="other-sites"),
]
