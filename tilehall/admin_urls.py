from django.urls import path

from tilehall import admin
from tilehall.laptop import mail, moving, phones

urlpatterns = [
    path("site/", admin.status, name="site-status"),
    path("site/jobs/<uuid:job_id>/retry/", admin.retry_job, name="retry-job"),
    path("site/check/", admin.check_data, name="check-data"),
    path("site/backup/", admin.download_backup, name="backup"),
    path("site/second-folder/", admin.choose_second_folder, name="second-folder"),
    path("site/open-next/", admin.open_next, name="open-next"),
    path("site/stop/", admin.stop, name="stop"),
    path("site/move/", moving.move, name="move-site"),
    path("site/mail/", mail.mail_account, name="mail-account"),
    path("site/phones/", phones.switch, name="phones"),
]
