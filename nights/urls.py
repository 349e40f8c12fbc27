from django.urls import path

from nights import views

app_name = "nights"
urlpatterns = [
    path("nights/<uuid:night_id>/", views.night, name="night"),
    path("n/<uuid:night_id>/<slug:signature>/", views.phone, name="phone"),
    path("clubs/<slug:slug>/season/", views.season, name="season"),
    path("version/nights/<uuid:night_id>/", views.version, name="version"),
]
