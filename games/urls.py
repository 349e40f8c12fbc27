from django.urls import path

from games import views

app_name = "games"
urlpatterns = [
    path("games/<int:game_id>/", views.game, name="game"),
    path("games/<int:game_id>/sheet/<str:signature>/", views.game, name="sheet"),
]
