"""From the flyer to round 1, on phones."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import PHONE, fits_the_screen

NAMES = [
    f"{name} Thistle"
    for name in [
        "Ada",
        "Benedict",
        "Cleo",
        "Devereux",
        "Elif",
        "Finnbar",
        "Greta",
        "Hugo",
        "Isolde",
        "Jun",
        "Kwame",
        "Lucia",
    ]
]


@pytest.mark.slow
def test_twelve_entries_for_eight_places_reach_round_one(site, director_page, new_page):
    site.create_director()
    event = site.api("POST", "clubs/lantern/tournaments/", {"name": "Winter Open", "rounds": 3})["id"]
    desk, phone, links = director_page, new_page(PHONE), {}
    desk.set_viewport_size(PHONE["viewport"])
    admin = f"{site.url}/admin/tournaments/{event}"
    desk.goto(f"{admin}/entry-form/")
    desk.get_by_label("Takes entries").check()
    desk.get_by_label("Room for").fill("8")
    desk.get_by_label("Entry fee").fill("15")
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("settings were changed")).to_be_visible()

    phone.goto(f"{site.url}/tournaments/{event}/")
    phone.get_by_role("link", name="Enter", exact=True).click()
    for place, name in enumerate(NAMES, 1):
        phone.goto(f"{site.url}/tournaments/{event}/sign-up/")
        phone.get_by_label("Name").fill(name)
        phone.get_by_label("Email").fill(f"{name.split()[0].lower()}@exmaple.org")
        phone.keyboard.press("Enter")
        expect(phone.get_by_text("You have a place." if place <= 8 else f"number {place - 8} on the")).to_be_visible()
        links[name] = phone.url
    assert fits_the_screen(phone)
    phone.goto(links["Cleo Thistle"])
    phone.get_by_text("Withdraw…").click()
    phone.get_by_role("button", name="Withdraw").click()
    expect(phone.get_by_text("has been withdrawn")).to_be_visible()
    phone.goto(links["Isolde Thistle"])
    expect(phone.get_by_text("You have a place.")).to_be_visible()

    desk.goto(f"{site.url}/admin/clubs/lantern/")
    desk.get_by_role("link", name="To accept: 8").click()
    placed = desk.get_by_role("form", name="To accept")
    placed.get_by_label("Tick all").check()
    assert fits_the_screen(desk)
    placed.get_by_role("button", name="Accept").click()
    expect(desk.get_by_text("Entries accepted: 8.")).to_be_visible()
    desk.goto(f"{admin}/check-in/")
    for here in range(1, 9):
        desk.get_by_role("button", name="Here", exact=True).first.press("Enter")
        expect(desk.get_by_role("button", name="✓ Here")).to_have_count(here)
    phone.goto(f"{site.url}/tournaments/{event}/")
    desk.goto(f"{admin}/")
    desk.get_by_role("button", name="Pair round 1").click()
    desk.get_by_role("button", name="Publish and start round 1").click()
    expect(phone.locator(".pairs .one")).to_have_text([name for name in NAMES[:9] if name != "Cleo Thistle"])

    desk.goto(f"{site.url}/admin/clubs/lantern/players/")
    desk.get_by_role("link", name="Isolde Thistle").click()
    phone.goto(desk.get_by_label("Their own page").input_value())
    expect(phone.get_by_text("Winter Open · Round 1")).to_be_visible()
    expect(phone.get_by_label("Email")).to_have_value("isolde@exmaple.org")
    phone.get_by_label("Email").fill("isolde@example.org")
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_text("Saved.")).to_be_visible()
    assert fits_the_screen(phone)
    desk.reload()
    expect(desk.get_by_label("Email")).to_have_value("isolde@example.org")
