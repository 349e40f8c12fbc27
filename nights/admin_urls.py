from django.urls import path

from nights.admin import pages

urlpatterns = [
    path("clubs/<slug:slug>/nights/start/", pages.start, name="start-night"),
    path("nights/<uuid:night_id>/", pages.tonight, name="night"),
    path("nights/<uuid:night_id>/delete/", pages.delete, name="delete-night"),
    path("clubs/<slug:slug>/seasons/", pages.seasons, name="seasons"),
]
