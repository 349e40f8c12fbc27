from django.urls import path

from clubs import views

app_name = "clubs"
urlpatterns = [
    path("join/<str:key>/", views.join, name="join"),
    path("clubs/<slug:slug>/", views.club, name="club"),
]
