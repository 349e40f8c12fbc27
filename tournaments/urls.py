from django.urls import path

from tournaments.views import phone, public, room, sign_up

app_name = "tournaments"
urlpatterns = [
    path("tournaments/<uuid:tournament_id>/", public.pairings, name="pairings"),
    path("tournaments/<uuid:tournament_id>/standings/", public.standings_page, name="standings"),
    path("tournaments/<uuid:tournament_id>/scorecards/<int:entrant_id>/", public.scorecard, name="scorecard"),
    path("tournaments/<uuid:tournament_id>/charts/", public.charts, name="charts"),
    path("tournaments/<uuid:tournament_id>/prizes/", public.prizes, name="prizes"),
    path("tournaments/<uuid:tournament_id>/room/", room.room, name="room"),
    path("tournaments/<uuid:tournament_id>/sign-up/", sign_up.sign_up, name="sign-up"),
    path("clubs/<slug:slug>/calendar.ics", sign_up.calendar, name="calendar"),
    path("p/<int:entrant_id>/<slug:signature>/", phone.phone, name="phone"),
    path("check-in/<uuid:tournament_id>/<slug:signature>/", phone.tablet, name="tablet"),
    path("version/tournaments/<uuid:tournament_id>/", public.version, name="version"),
]
