"""The owner's switch that lets phones in, and the page that a phone opens to prove that it can."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tilehall.admin import require_owner
from web import phone_switch
from web.networks import is_loopback, networks


def switch(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    if request.method == "POST":
        # Each button names the state that it wants, so a second press or an old page cannot flip it back.
        if settings.ON_LAPTOP and "turn" in request.POST:
            phone_switch.turn(on=request.POST["turn"] == "on")
        if (name := request.POST.get("network", "")) in [network.name for network in networks()]:
            phone_switch.choose_network(name)
        return redirect("admin:phones")
    chosen, port = phone_switch.chosen_network(), split_domain_port(request.get_host())[1] or 80
    address = f"http://{chosen.address}:{port}" if chosen else ""
    context = {
        "is_forced": settings.ON_EVERY_NETWORK,
        "networks": networks(),
        "chosen": chosen,
        "address": address,
        "test_link": address + reverse("phone-test"),
        "got_through": phone_switch.has_phone_got_through(),
    }
    return render(request, "tilehall/laptop/phones.html", context)


@never_cache
@require_safe
def phone_test(request: HttpRequest) -> HttpResponse:
    caller, own = request.META["REMOTE_ADDR"], [network.address for network in networks()]
    is_phone = not is_loopback(caller) and caller not in own
    if is_phone and (asked := split_domain_port(request.get_host())[0]) in own and settings.ON_LAPTOP:
        phone_switch.note_visit(asked)
    return render(request, "tilehall/laptop/phone_test.html", {"is_phone": is_phone})
