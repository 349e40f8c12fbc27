"""A round with a director, two phones and the room screen, over plain HTTP as on a venue's network."""

import re

from playwright.sync_api import expect

from tests.browser.hands import Hands, enter, start_tournament
from tests.harness.browser import PHONE, VENUE_HOST, fits_the_screen

PLAYERS = "Ada Quill 1900\nBen Marrow 1800\nCleo Tansy 1700\nDee Wren 1600"


def send(phone, own, other):
    phone.get_by_label("Your score").fill(own)
    phone.get_by_label("Opponent's score").fill(other)
    phone.get_by_role("button", name="Send the result").click()


def test_a_round_with_a_dispute_and_a_dropped_connection(site, director_page, new_page):
    page, venue = director_page, f"http://{VENUE_HOST}:{site.port}"
    page.goto(f"{venue}/admin/")
    page.get_by_label("Username").fill("director")
    page.get_by_label("Password").fill("a-long-password")
    page.keyboard.press("Enter")
    start_tournament(page, PLAYERS).click("Publish and start round 1")
    page.get_by_role("timer").wait_for()
    control = page.url
    page.get_by_role("link", name="Print", exact=True).click()
    page.get_by_role("button", name="Print scorecards with QR codes").click()
    ada, cleo, room = new_page(PHONE), new_page(PHONE), new_page()
    for phone, name in ((ada, "Ada Quill"), (cleo, "Cleo Tansy")):
        phone.goto(page.get_by_role("link", name=name).get_attribute("href"))
    room.goto(control.replace("/admin", "") + "room/")
    page.goto(control)
    assert [screen.evaluate("isSecureContext") for screen in (page, ada, room)] == [False] * 3
    expect(room.get_by_role("timer")).to_have_text(re.compile(r"49:\d\d"))

    for screen in (ada, room):
        screen.context.set_offline(True)
    send(ada, "412", "388")
    expect(ada.get_by_role("alert")).to_contain_text("Not saved")
    expect(room.get_by_text(re.compile(r"Last updated at \d\d:\d\d"))).to_be_visible()
    for screen in (ada, room):
        screen.context.set_offline(False)
    ada.reload()
    expect(ada.get_by_label("Your score")).to_have_value("412")
    ada.get_by_role("button", name="Send the result").click()
    expect(ada.get_by_text("Your opponent or the desk will confirm it.")).to_be_visible()

    expect(cleo.get_by_text("You 388, Ada Quill 412")).to_be_visible()
    send(cleo, "398", "412")
    expect(ada.get_by_text("The scores sent do not agree")).to_be_visible()
    expect(page.get_by_text("disputed")).to_have_count(2)  # Above the desk, and at its table.
    assert fits_the_screen(ada)
    page.get_by_role("button", name=re.compile("Accept .* Cleo Tansy")).click()
    expect(ada.get_by_text("The result is in: 412–398")).to_be_visible()
    expect(room.get_by_text("Waiting for 1 table")).to_be_visible()
    expect(room.get_by_text("Last updated")).to_be_hidden()

    enter(page, "ben450\t300\n", "Ben Marrow wins by 150")
    hands = Hands(page)
    hands.click(re.compile("412–398|398–412"), "link")
    page.wait_for_url("**/results/*/")
    hands.type("600\t200\n")
    expect(page.get_by_text("Ben Marrow 1 → 2")).to_be_visible()
    assert (hands.clicks, hands.keys) == (1, 8)
    hands.type("Misread\n")
    page.get_by_role("link", name="Repairs", exact=True).click()
    page.get_by_role("link", name="Log and undo").click()
    page.get_by_role("button", name="Undo").first.click()
    expect(page.get_by_role("alert")).to_contain_text("Undone")
    expect(ada.get_by_text("The result is in: 412–398")).to_be_visible()
