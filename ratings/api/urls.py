from django.urls import path

from ratings.api.players import ClubPlayersView, PlayersView, PlayerView

urlpatterns = [
    path("clubs/<slug:slug>/players/", ClubPlayersView.as_view(), name="club-players"),
    path("players/", PlayersView.as_view(), name="players"),
    path("players/<uuid:player_id>/", PlayerView.as_view(), name="player"),
]
