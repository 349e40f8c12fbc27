from django.urls import path

from clubs import views
from clubs.mail import views as mail
from clubs.own_page import own_page

app_name = "clubs"
urlpatterns = [
    path("join/<str:key>/", views.join, name="join"),
    path("me/<int:member_id>/<slug:signature>/", own_page, name="own-page"),
    path("clubs/<slug:slug>/my-page/", mail.lost_link, name="lost-link"),
    path("unsubscribe/<slug:slug>/<slug:digest>/<slug:key>/", mail.unsubscribe, name="unsubscribe"),
    path("password/", mail.forgot_password, name="forgot-password"),
    path("password/<int:user_id>/<slug:key>/", mail.new_password, name="new-password"),
    path("clubs/<slug:slug>/", views.club, name="club"),
]
