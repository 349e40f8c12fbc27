from django.urls import path

from nights import season_views, views

app_name = "nights"
urlpatterns = [
    path("nights/<uuid:night_id>/", views.night, name="night"),
    path("n/<uuid:night_id>/<slug:signature>/", views.phone, name="phone"),
    path("clubs/<slug:slug>/season/", season_views.season, name="season"),
    path("clubs/<slug:slug>/all-time/", season_views.all_seasons, name="all-time"),
    path("nights/<uuid:night_id>/sheet/", season_views.sheet, name="weekly-sheet"),
    path("nights/<uuid:night_id>/sheet/<slug:signature>/", season_views.shared_sheet, name="shared-sheet"),
    path("version/nights/<uuid:night_id>/", views.version, name="version"),
]
