from django.urls import path

from ratings.api import lists, players, pools, profiles

urlpatterns = [
    path("clubs/<slug:slug>/players/", players.ClubPlayersView.as_view(), name="club-players"),
    path("clubs/<slug:slug>/ratings/", lists.RatingListView.as_view(), name="ratings"),
    path("clubs/<slug:slug>/ratings/movers/", lists.MoversView.as_view(), name="movers"),
    path("clubs/<slug:slug>/pools/", pools.PoolsView.as_view(), name="pools"),
    path("clubs/<slug:slug>/pools/<int:pool_id>/", pools.PoolView.as_view(), name="pool"),
    path("clubs/<slug:slug>/pools/<int:pool_id>/adjustments/", pools.AdjustmentsView.as_view(), name="adjustments"),
    path("clubs/<slug:slug>/pools/<int:pool_id>/compare/", pools.ComparisonView.as_view(), name="compare"),
    path("players/", players.PlayersView.as_view(), name="players"),
    path("players/<uuid:player_id>/", players.PlayerView.as_view(), name="player"),
    path("players/<uuid:player_id>/profile/", profiles.ProfileView.as_view(), name="profile"),
    path("players/<uuid:player_id>/changes/<int:change_id>/", profiles.ExplanationView.as_view(), name="change"),
    path("players/<uuid:player_id>/against/", profiles.RivalsView.as_view(), name="rivals"),
    path("players/<uuid:player_id>/against/<uuid:opponent_id>/", profiles.HeadToHeadView.as_view(), name="rival"),
]
