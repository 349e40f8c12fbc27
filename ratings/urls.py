from django.urls import path

from ratings import views

app_name = "ratings"
urlpatterns = [
    path("clubs/<slug:slug>/ratings/", views.rating_list, name="list"),
    path("players/", views.search, name="search"),
    path("players/<uuid:player_id>/", views.player, name="player"),
    path("players/<uuid:player_id>/changes/<int:period_id>/", views.change, name="change"),
    path("players/<uuid:player_id>/against/", views.opponents, name="opponents"),
    path("players/<uuid:player_id>/against/<uuid:opponent_id>/", views.head_to_head, name="head-to-head"),
]
