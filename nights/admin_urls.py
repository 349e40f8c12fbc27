from django.urls import path

from nights.admin import mail, pages

urlpatterns = [
    path("clubs/<slug:slug>/nights/start/", pages.start, name="start-night"),
    path("nights/<uuid:night_id>/", pages.tonight, name="night"),
    path("nights/<uuid:night_id>/delete/", pages.delete, name="delete-night"),
    path("nights/<uuid:night_id>/people/<int:attendance_id>/", pages.not_this_person, name="not-this-person"),
    path("nights/<uuid:night_id>/recap/", mail.mail_recap, name="mail-recap"),
    path("clubs/<slug:slug>/seasons/", pages.seasons, name="seasons"),
]
