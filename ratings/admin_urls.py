from django.urls import path

from ratings import admin

urlpatterns = [
    path("clubs/<slug:slug>/rating-list/", admin.club_ratings, name="club-ratings"),
    path("clubs/<slug:slug>/ratings/", admin.club_pools, name="pools"),
    path("clubs/<slug:slug>/ratings/<int:pool_id>/use/", admin.pool_use, name="pool-use"),
    path("clubs/<slug:slug>/ratings/<int:pool_id>/", admin.one_pool, name="pool"),
    path("clubs/<slug:slug>/ratings/send-again/", admin.sent_again, name="send-again"),
    path("clubs/<slug:slug>/reports/<int:report_id>/close/", admin.report_closed, name="close-report"),
]
