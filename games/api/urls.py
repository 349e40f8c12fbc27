from django.urls import path

from games.api.games import GamesView, GameView, MovesView

urlpatterns = [
    path("clubs/<slug:slug>/games/", GamesView.as_view(), name="games"),
    path("games/<int:game_id>/", GameView.as_view(), name="game"),
    path("games/<int:game_id>/moves/", MovesView.as_view(), name="moves"),
]
