from django.urls import path

from series.associations import views as associations
from series.leagues.views import league_page
from series.tallies.views import series_page

app_name = "series"

urlpatterns = [
    path("associations/<slug:slug>/", associations.association_page, name="association"),
    path("associations/<slug:slug>/calendar.ics", associations.calendar, name="calendar"),
    path("lists/<int:published_id>/", associations.published_list, name="published-list"),
    path("series/<uuid:series_id>/", series_page, name="series"),
    path("leagues/<uuid:league_id>/", league_page, name="league"),
]
