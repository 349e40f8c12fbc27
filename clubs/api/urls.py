from django.urls import path

from clubs.api.jobs import JobView
from clubs.api.log import LogView, UndoView

urlpatterns = [
    path("jobs/<uuid:job_id>/", JobView.as_view(), name="job"),
    path("clubs/<slug:slug>/log/", LogView.as_view(), name="log"),
    path("log/<int:entry_id>/undo/", UndoView.as_view(), name="undo"),
]
