"""Makes the manual's pictures from the demo: `python -m docs.screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page

from tests.harness.browser import DESKTOP, PHONE, chromium, open_page
from tests.harness.site import Site

IMAGES = Path(__file__).parent / "images"


def save(page: Page, name: str) -> None:
    page.screenshot(path=IMAGES / f"{name}.png")


def first_pages(browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        page = open_page(browser, [], **DESKTOP)
        page.goto(site.welcome_link)
        page.get_by_label("Club name").fill("Lantern Club")
        page.get_by_label("Your user name").fill("director")
        page.get_by_label("Password").fill("an-invented-password")
        save(page, "welcome")
        page.get_by_role("button", name="Create the club").click()
        page.get_by_text("What to do next").wait_for()
        save(page, "home")
        page.get_by_role("link", name="New tournament").click()
        page.get_by_label("Name", exact=True).fill("Winter Open")
        page.get_by_label("Players", exact=True).fill("Ada Quill 1712\nBen Marrow\nCleo Tansy 1480\nDee Wren")
        page.get_by_text("Understood: 4.").wait_for()
        save(page, "new-tournament")
        page.goto(f"{site.url}/admin/clubs/lantern-club/import/")
        page.get_by_label("Drop files here").set_input_files(IMAGES.parent / "samples/finnish.csv")
        page.get_by_role("button", name="Read the files").click()
        page.get_by_label("Column 1").wait_for()
        save(page, "picker")


def demo_pages(browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder, "--demo") as site:
        page = open_page(browser, [], **DESKTOP)
        page.goto(site.welcome_link)
        page.get_by_role("link", name="Club Championship").click()
        page.get_by_label("Name or table").fill("2")
        page.locator("#own").fill("431")
        page.locator("#other").fill("388")
        page.keyboard.press("Enter")
        page.get_by_text("wins by 43").wait_for()
        page.get_by_role("link", name="431–388").wait_for()
        save(page, "control")
        control = page.url
        page.locator("td.name a").first.click()
        page.get_by_text("Someone withdraws").wait_for()
        save(page, "entrant")
        page.goto(control)

        page.get_by_role("link", name="431–388").click()
        page.get_by_role("button", name="The scores are the wrong way round").click()
        page.get_by_text("This is what will change").wait_for()
        save(page, "preview")
        for name in ("check-in", "repairs", "prizes"):
            page.goto(f"{control}{name}/")
            save(page, name)

        page.goto(f"{control}print/")
        page.get_by_role("button", name="Print scorecards with QR codes").click()
        phone = open_page(browser, [], **{**PHONE, "device_scale_factor": 1})
        phone.goto(page.get_by_role("link", name="Kavya Rook").get_attribute("href") or "")
        save(phone, "phone")
        page.goto(f"{site.url}/admin/")
        page.get_by_role("button", name="Start tonight").click()
        for count in range(1, 8):
            page.locator("#arrivals button[name=player]").first.click()
            page.get_by_role("heading", name=f"Here · {count}").wait_for()
        page.get_by_role("button", name="Start all").click()
        page.locator(".at-table").first.wait_for()
        page.evaluate("scrollTo(0, 0)")
        save(page, "night")

        page.set_viewport_size({"width": 1280, "height": 720})
        page.goto(control.replace("/admin", "") + "room/")
        save(page, "room")


if __name__ == "__main__":
    with chromium() as launched:
        first_pages(launched)
        demo_pages(launched)
