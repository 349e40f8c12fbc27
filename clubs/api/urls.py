from django.urls import path

from clubs.api.clubs import ClubsView, ClubView
from clubs.api.jobs import JobView
from clubs.api.log import LogView, UndoView
from clubs.api.members import LettersView, MemberLinkView, MembersView, MemberView

urlpatterns = [
    path("clubs/", ClubsView.as_view(), name="clubs"),
    path("clubs/<slug:slug>/", ClubView.as_view(), name="club"),
    path("clubs/<slug:slug>/members/", MembersView.as_view(), name="members"),
    path("clubs/<slug:slug>/members/<uuid:player_id>/", MemberView.as_view(), name="member"),
    path("clubs/<slug:slug>/members/<uuid:player_id>/link/", MemberLinkView.as_view(), name="member-link"),
    path("clubs/<slug:slug>/letters/", LettersView.as_view(), name="letters"),
    path("jobs/<uuid:job_id>/", JobView.as_view(), name="job"),
    path("clubs/<slug:slug>/log/", LogView.as_view(), name="log"),
    path("log/<int:entry_id>/undo/", UndoView.as_view(), name="undo"),
]
