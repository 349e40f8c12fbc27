from django.urls import path

from games.views import download, own_games, paper, public, sheet

app_name = "games"
urlpatterns = [
    path("games/<int:game_id>/", public.game, name="game"),
    path("games/<int:game_id>/sheet/<str:signature>/", sheet.linked_sheet, name="sheet"),
    path("games/<int:game_id>/paper/<str:signature>/", paper.linked_paper, name="paper"),
    path("players/<uuid:player_id>/games.zip", download.player_games, name="download"),
    path("me/game/<int:member_id>/<slug:signature>/", own_games.casual_game, name="casual"),
    path("version/games/<int:game_id>/", public.version, name="version"),
    path("clubs/<slug:slug>/games/", public.club_games, name="games"),
    path("clubs/<slug:slug>/judge/", public.judge, name="judge"),
]
