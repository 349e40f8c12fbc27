from django.urls import path

from tilehall import admin

urlpatterns = [
    path("site/", admin.status, name="site-status"),
    path("site/jobs/<uuid:job_id>/retry/", admin.retry_job, name="retry-job"),
    path("site/backup/", admin.download_backup, name="backup"),
]
