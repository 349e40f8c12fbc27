from django.urls import path

from ratings import views

app_name = "ratings"
urlpatterns = [
    path("clubs/<slug:slug>/ratings/", views.rating_list, name="list"),
    path("players/", views.search, name="search"),
    path("players/<uuid:player_id>/", views.player, name="player"),
]
