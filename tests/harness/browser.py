"""Chromium, with every outside request refused."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.harness.services import Missing

PATIENCE_MS = 60_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True, "device_scale_factor": 2}
# A name that is not localhost makes an origin that is not a secure context, as on a venue's network.
VENUE_HOST = "venue.test"
FLAGS = [f"--host-resolver-rules=MAP {VENUE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]


@contextmanager
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("TILEHALL_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        raise Missing("Chromium is not installed (or name it in TILEHALL_CHROMIUM)")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


def open_page(browser, faults, **options):
    """A page with its own cookies. Script errors, policy breaches, outside requests and 500s go in `faults`."""
    page = browser.new_context(**options).new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
    page.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
    page.on("response", lambda reply: reply.status >= 500 and faults.append(f"{reply.status} {reply.url}"))
    own = ("127.0.0.1", VENUE_HOST, None)
    page.on("request", lambda sent: urlsplit(sent.url).hostname in own or faults.append(f"outside: {sent.url}"))
    return page


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
