from django.urls import path

from tournaments import views

app_name = "tournaments"
urlpatterns = [
    path("tournaments/<uuid:tournament_id>/", views.pairings, name="pairings"),
    path("tournaments/<uuid:tournament_id>/standings/", views.standings_page, name="standings"),
    path("version/tournaments/<uuid:tournament_id>/", views.version, name="version"),
]
