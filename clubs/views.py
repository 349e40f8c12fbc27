from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs import panels
from clubs.access import visible_club
from clubs.forms import AccountForm
from clubs.models import StaffInvitation, User
from clubs.models.accounts import digest_of
from clubs.services.staff import accept_invitation, join_with_new_account
from web.forms import refusals_as_messages, refusals_on

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


@require_safe
def club(request: HttpRequest, slug: str) -> HttpResponse:
    club = visible_club(request, slug)
    return render(request, "clubs/club.html", {"club": club, "panels": panels.CLUB_PAGE.render(request, club)})


@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    invitation = StaffInvitation.objects.valid().filter(digest=digest_of(key)).first()
    if invitation is None:
        return render(request, "clubs/join.html", status=404)
    form = AccountForm(request.POST or None)
    if isinstance(request.user, User) and request.method == "POST":
        with refusals_as_messages(request):
            accept_invitation(invitation=invitation, user=request.user)
            return redirect("admin:club", invitation.club.slug)
    elif form.is_valid():
        with refusals_on(form):
            login(request, join_with_new_account(invitation=invitation, **form.cleaned_data), PASSWORD_BACKEND)
            return redirect("admin:club", invitation.club.slug)
    return render(request, "clubs/join.html", {"invitation": invitation, "form": form})
