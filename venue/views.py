"""A loan's link. A laptop posts to it, and a person who opens it is told where to paste it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from clubs.links import DeadLink, Signer
from venue.copies.envelope import seal, unseal
from venue.models import Loan
from venue.services.receiving import answer
from web.refusals import NotAllowed, Refusal, refusal_response


@csrf_exempt
@never_cache
def link(request: HttpRequest, loan_id: UUID, signature: str) -> HttpResponse:
    loan = Loan.objects.filter(pk=loan_id, is_home=True).first()
    if loan is None or not Signer().accepts(signature, loan.subject, 0):
        if request.content_type == "application/gzip":  # A laptop tells this from a portal's 404 by its JSON.
            detail = _("The other site does not know this link. It was revoked, or the site was restored.")
            return refusal_response(request, 404, "dead_link", detail)
        raise DeadLink
    if request.method != "POST":
        return render(request, "venue/link.html", {"loan": loan})
    try:
        if request.content_type != "application/gzip":  # No browser's form can send that, so it needs no CSRF token.
            raise NotAllowed("not_a_laptop", _("This link is for a laptop's Tilehall"))
        return HttpResponse(seal(answer(loan, unseal(request))), content_type="application/gzip")
    except Refusal as refusal:
        return refusal_response(request, refusal.status, refusal.code, refusal.detail)
