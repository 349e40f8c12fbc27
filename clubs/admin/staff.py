"""Who works for a club, and each account's API tokens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubs.access import actor_of, directed_club
from clubs.forms import NameForm
from clubs.models import Role, StaffInvitation
from clubs.names import tidy
from clubs.services.accounts import issue_token, revoke_token
from clubs.services.staff import invite_staff, remove_staff, withdraw_invitation
from web.addresses import site_address
from web.forms import refusals_as_messages, refusals_on


def staff(request: HttpRequest, slug: str) -> HttpResponse:
    club, link = directed_club(request, slug), ""
    if (kind := request.POST.get("kind", "")) in Role.Kind.values:
        key = invite_staff(actor=actor_of(request), club=club, kind=kind)
        link = site_address(request) + reverse("clubs:join", args=[key])
    context = {
        "club": club,
        "link": link,
        "roles": club.roles.select_related("user").order_by("kind", "pk"),
        "invitations": StaffInvitation.objects.valid().filter(club=club),
    }
    return render(request, "clubs/admin/staff.html", context)


@require_POST
def remove(request: HttpRequest, slug: str, role_id: int) -> HttpResponse:
    role = get_object_or_404(directed_club(request, slug).roles, pk=role_id)
    with refusals_as_messages(request):
        remove_staff(actor=actor_of(request), role=role)
        if role.user == request.user:
            return redirect("admin:index")
    return redirect("admin:staff", slug)


@require_POST
def withdraw(request: HttpRequest, slug: str, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(directed_club(request, slug).invitations, pk=invitation_id)
    withdraw_invitation(actor=actor_of(request), invitation=invitation)
    return redirect("admin:staff", slug)


def tokens(request: HttpRequest) -> HttpResponse:
    user, key, form = actor_of(request), "", NameForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            key, form = issue_token(user=user, name=tidy(form.cleaned_data["name"])), NameForm()
    return render(request, "clubs/admin/tokens.html", {"form": form, "key": key, "tokens": user.tokens.order_by("pk")})


@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    revoke_token(user=actor_of(request), token_id=token_id)
    return redirect("admin:tokens")
