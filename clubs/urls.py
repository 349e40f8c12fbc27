from django.urls import path

from clubs import views

app_name = "clubs"
urlpatterns = [
    path("welcome/<str:key>/", views.welcome, name="welcome"),
    path("join/<str:key>/", views.join, name="join"),
    path("clubs/<slug:slug>/", views.club, name="club"),
]
