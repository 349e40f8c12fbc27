from django.urls import path

from venue.api import loans

EVENT = "tournaments/<uuid:tournament_id>/"
urlpatterns = [
    path(f"{EVENT}lend/", loans.LendView.as_view(), name="lend"),
    path(f"{EVENT}recall/", loans.RecallView.as_view(), name="recall"),
    path("clubs/<slug:slug>/publishing-link/", loans.PublishingLinkView.as_view(), name="publishing-link"),
    path("borrowed-events/", loans.BorrowView.as_view(), name="borrow"),
    path(f"{EVENT}publish-to/", loans.PublishEventView.as_view(), name="publish-to"),
    path(f"{EVENT}send-again/", loans.SendEventAgainView.as_view(), name="send-event-again"),
    path(f"{EVENT}hand-back/", loans.HandBackView.as_view(), name="hand-back"),
]
