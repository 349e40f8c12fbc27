from django.urls import path

from tournaments.files import admin, api

ADMIN = [
    path("clubs/<slug:slug>/import/", admin.upload, name="imports"),
    path("clubs/<slug:slug>/import/<int:batch_id>/", admin.progress, name="import"),
    path("clubs/<slug:slug>/import/<int:batch_id>/discard/", admin.discard, name="discard-import"),
    path("tournaments/<uuid:tournament_id>/export/<slug:kind>/", admin.export_event, name="export"),
]

API = [
    path("clubs/<slug:slug>/imports/", api.ImportsView.as_view(), name="imports"),
    path("imports/<int:batch_id>/", api.ImportView.as_view(), name="import"),
    path("imports/<int:batch_id>/answers/", api.AnswersView.as_view(), name="import-answers"),
    path("imports/<int:batch_id>/confirm/", api.ConfirmView.as_view(), name="import-confirm"),
    path("tournaments/<uuid:tournament_id>/export/<slug:kind>/", api.ExportView.as_view(), name="export"),
]
