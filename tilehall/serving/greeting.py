"""Tells whoever started the site where it is, and opens their browser. The first web process does this."""

import time
import urllib.request
import webbrowser
from contextlib import suppress

from django.conf import settings
from django.urls import reverse

from clubs.mail.account import fault_in
from clubs.models import User
from clubs.services.accounts import invite_founder, invite_to_sign_in
from tilehall.laptop import running
from web import phone_switch
from web.networks import is_loopback


def demo_path() -> str:
    from tilehall.demo import demo_director  # Large, and no real site needs it.

    return reverse("welcome", args=[invite_to_sign_in(demo_director())])


def sign_in_path() -> str:
    return reverse("opened", args=[running.issue_key()])


def advice_on_phones(host: str, port: int) -> list[str]:
    if settings.IN_CONTAINER:
        return [] if settings.SITE_URL else ["Set SITE_URL to the address that people use, for links and QR codes."]
    if is_loopback(host) and not phone_switch.is_on():
        remedy = "choose Phones in the site" if settings.ON_LAPTOP else "start with --venue"
        return [f"Only this computer can reach it. To let phones in, {remedy}."]
    found = phone_switch.open_addresses() if phone_switch.is_on() else [host]
    lines = [f"Phones on this network: http://{address}:{port}/" for address in found]
    return lines or ["This computer is on no network yet, so phones cannot reach it."]


def open_browser(link: str) -> None:
    print(f"Opening your browser. If it does not open, go to {link}", flush=True)
    webbrowser.open(link)


def open_running(site: running.Running, *, demo: bool) -> None:
    path = demo_path() if demo else sign_in_path() if User.objects.exists() else site.set_up_path
    print("Tilehall is running already.")
    open_browser(site.address + path)


def first_path(*, demo: bool) -> str:
    """The link that works once: the demo's, or that of a site which has no owner yet."""
    if demo:
        print("Opening the demo. Its club, people and results are invented.", flush=True)
        return demo_path()
    return reverse("welcome", args=[key]) if (key := invite_founder()) else ""


def wait_until_serving() -> None:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(3000):
        time.sleep(0.02)
        with suppress(OSError):
            opener.open(f"{settings.SERVED_AT}/static/tilehall/icon.svg", timeout=5).close()
            return


def announce(path: str, *, host: str, port: int, demo: bool, opens: bool) -> None:
    wait_until_serving()
    # An https site redirects every plain address, so its link must be the public one.
    sign_in_at = settings.SITE_URL if settings.IS_HTTPS else settings.SERVED_AT
    lines = [f"Tilehall is running at {settings.SERVED_AT}/", f"Its data is in {settings.DATA_FOLDER}"]
    lines += advice_on_phones(host, port)
    if fault := fault_in(settings.EMAIL_URL):
        lines.append(f"No mail can be sent. {fault}")
    if path:
        purpose = "Sign in as the demo's director" if demo else "Set up your club"
        lines.append(f"{purpose} (works once): {sign_in_at}{path}")
    if not settings.REDIS_URL:
        running.note_running(running.Running(sign_in_at, path))
    print("", *lines, "Press Ctrl+C to stop.", sep="\n", flush=True)
    if opens:
        open_browser(sign_in_at + (path or sign_in_path()))
