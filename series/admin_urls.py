from django.urls import path

from series.associations import admin as associations
from series.leagues import admin as leagues
from series.tallies import admin as tallies

urlpatterns = [
    path("clubs/<slug:slug>/association/", associations.membership, name="association"),
    path("clubs/<slug:slug>/association/<uuid:association_id>/", associations.joining_page, name="joining"),
    path("clubs/<slug:slug>/association/officer/", associations.officer, name="officer"),
    path("clubs/<slug:slug>/series/", tallies.competitions, name="competitions"),
    path("clubs/<slug:slug>/series/<uuid:series_id>/", tallies.one_series, name="series"),
    path("clubs/<slug:slug>/leagues/new/", leagues.new_league, name="new-league"),
    path("leagues/<uuid:league_id>/", leagues.one_league, name="league"),
    path("leagues/<uuid:league_id>/next-season/", leagues.next_season, name="next-season"),
]
