from django.urls import path

from books.api.turning import IntoNightsView

urlpatterns = [path("clubs/<slug:slug>/nights/from-tournaments/", IntoNightsView.as_view(), name="into-nights")]
