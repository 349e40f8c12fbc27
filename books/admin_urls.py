from django.urls import path

from books import admin

urlpatterns = [path("clubs/<slug:slug>/import/into-nights/", admin.into_nights, name="into-nights")]
