from django.urls import path

from nights.api.nights import CloseView, HonoursView, NightGamesView, NightsView, NightView, SeasonView

urlpatterns = [
    path("clubs/<slug:slug>/nights/", NightsView.as_view(), name="nights"),
    path("clubs/<slug:slug>/season/", SeasonView.as_view(), name="season"),
    path("clubs/<slug:slug>/honours/", HonoursView.as_view(), name="honours"),
    path("nights/<uuid:night_id>/", NightView.as_view(), name="night"),
    path("nights/<uuid:night_id>/games/", NightGamesView.as_view(), name="night-games"),
    path("nights/<uuid:night_id>/close/", CloseView.as_view(), name="close-night"),
]
