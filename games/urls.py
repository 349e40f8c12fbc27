from django.urls import path

from games import views

app_name = "games"
urlpatterns = [path("games/<int:game_id>/", views.game, name="game")]
