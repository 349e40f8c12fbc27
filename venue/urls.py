from django.urls import path

from venue import views

app_name = "venue"
urlpatterns = [path("lent/<uuid:loan_id>/<slug:signature>/", views.link, name="link")]
