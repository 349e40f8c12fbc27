from django.urls import path

from series.api import associations, leagues, tallies

ASSOCIATION, SERIES, LEAGUE = "associations/<slug:slug>/", "series/<uuid:series_id>/", "leagues/<uuid:league_id>/"

urlpatterns = [
    path("clubs/<slug:slug>/association/", associations.AssociationMembershipView.as_view(), name="membership"),
    path(ASSOCIATION, associations.AssociationView.as_view(), name="association"),
    path(f"{ASSOCIATION}waiting/", associations.WaitingEventsView.as_view(), name="waiting-events"),
    path(f"{ASSOCIATION}histories/", associations.WaitingHistoriesView.as_view(), name="waiting-histories"),
    path("clubs/<slug:slug>/send-again/", associations.SendAgainView.as_view(), name="send-again"),
    path(f"{ASSOCIATION}duplicates/", associations.AssociatesDuplicatesView.as_view(), name="duplicates-across"),
    path(f"{ASSOCIATION}lists/", associations.PublishListView.as_view(), name="publish-list"),
    path("lists/<int:published_id>/", associations.PublishedListView.as_view(), name="published-list"),
    path("clubs/<slug:slug>/series/", tallies.ClubSeriesView.as_view(), name="club-series"),
    path(SERIES, tallies.SeriesView.as_view(), name="series"),
    path(f"{SERIES}events/", tallies.SeriesEventsView.as_view(), name="series-events"),
    path(f"{SERIES}events/<uuid:tournament_id>/", tallies.SeriesEventView.as_view(), name="series-event"),
    path(f"{SERIES}standings/", tallies.SeriesStandingsView.as_view(), name="series-standings"),
    path("clubs/<slug:slug>/leagues/", leagues.ClubLeaguesView.as_view(), name="club-leagues"),
    path(LEAGUE, leagues.LeagueView.as_view(), name="league"),
    path(f"{LEAGUE}start/", leagues.StartLeagueView.as_view(), name="start-league"),
    path(f"{LEAGUE}dates/", leagues.FixtureDateView.as_view(), name="fixture-date"),
    path(f"{LEAGUE}close/", leagues.CloseSeasonView.as_view(), name="close-season"),
    path(f"{LEAGUE}next-season/", leagues.NextSeasonView.as_view(), name="next-season"),
]
