from django.urls import path

from clubs.api.jobs import JobView

urlpatterns = [path("jobs/<uuid:job_id>/", JobView.as_view(), name="job")]
