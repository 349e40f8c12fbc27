import re

from playwright.sync_api import expect

from tests.browser.hands import Hands, enter, start_tournament
from tests.harness.browser import PHONE, fits_the_screen
from tests.harness.services import wait_until

PLAYERS = """Ada Quill 1900
Ben Marrow 1800
Çağrı Işık 1700
Дмитрий Ёлкин 1600
Eve Lark 1300
Finch, Fay 1200
Gus Weir"""


def test_a_rated_tournament_from_paste_to_ratings(site, director_page, new_page):
    page, phone = director_page, new_page(PHONE)
    assert start_tournament(page, PLAYERS, divisions=2).clicks <= 8
    expect(page.get_by_role("row", name="Gus Weir Bye")).to_be_visible()

    page.get_by_text("Swap two players").last.click()
    page.get_by_label("One player").last.select_option(label="Gus Weir")
    page.get_by_label("The other player").last.select_option(label="Fay Finch")
    page.get_by_role("button", name="Swap", exact=True).click()
    expect(page.get_by_role("row", name="Fay Finch Bye")).to_be_visible()
    page.get_by_role("button", name="Publish and start round 1").click()

    expect(page.get_by_role("timer")).to_have_text(re.compile(r"49:\d\d"))
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="Add 5 minutes").click()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"54:\d\d"))
    phone.goto(site.url)
    phone.get_by_role("link", name="Winter Open").click()
    expect(phone.get_by_role("timer")).to_have_text(page.get_by_role("timer").inner_text())
    phone.get_by_label("Find your name").fill("cagri")
    expect(phone.locator("tbody tr:visible")).to_have_text([re.compile(r"Çağrı Işık\s*1\s*Ada Quill")])
    assert fits_the_screen(phone)

    assert enter(page, "cag412\t388\n", "Round 1, table 1: Çağrı Işık wins by 24").keys <= 11
    assert enter(page, "be\t450\t300\n", "Round 1, table 2: Ben Marrow wins by 150").keys <= 11
    assert enter(page, "3\t350\t350\n", "tie, 350–350").keys <= 11
    expect(phone.locator("tbody tr:visible")).to_contain_text("412–388")

    hands = Hands(page)
    hands.click("Pair round 2")
    hands.click("Publish and start round 2")
    expect(page.get_by_text("Time left · Round 2")).to_be_visible()
    assert hands.clicks == 2
    for table in "123":
        enter(page, f"{table}\t400\t380\n", f"Round 2, table {table}: ")
    page.get_by_role("link", name="400–380").first.click()
    page.wait_for_url("**/results/*/")
    page.keyboard.type("410")
    page.keyboard.press("Enter")
    page.get_by_label("Reason").fill("Misread slip")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="410–380")).to_be_visible()
    page.get_by_role("button", name="Finish and rate").click()
    expect(page.get_by_text("The tournament is finished and rated.")).to_be_visible()

    phone.get_by_role("link", name="Standings").click()
    expect(phone.locator("tbody tr")).to_have_count(7)
    phone.goto(f"{site.url}/clubs/lantern/ratings/")
    expect(phone.locator("tbody tr")).to_have_count(7)
    phone.get_by_role("link", name="Find a player").click()
    phone.get_by_role("searchbox").press_sequentially("ДМИТ")
    phone.get_by_role("link", name="Дмитрий Ёлкин").click()
    expect(phone.get_by_role("link", name="Winter Open")).to_be_visible()
    assert fits_the_screen(phone)


def test_the_desk_keeps_what_it_could_not_save(director_page):
    page = director_page
    start_tournament(page, PLAYERS).click("Publish and start round 1")
    first_box = page.locator("#own")

    enter(page, "ada4120\t388\n", "4120 cannot be the score of Ada Quill")
    expect(first_box).to_be_focused()
    expect(first_box).to_have_value("4120")
    page.keyboard.type("712\n")
    expect(page.locator("#receipt")).to_contain_text("712 is an unusual score")

    page.context.set_offline(True)
    page.keyboard.press("Enter")
    expect(page.locator("#receipt")).to_contain_text("Not saved")
    expect(page.get_by_text("No connection")).to_be_visible()
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(page.locator("#receipt")).to_contain_text("Ada Quill wins by 324")

    Hands(page).type("ben400\t300")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    enter(other_tab, "ben410\t300\n", "Ben Marrow wins by 110")
    page.bring_to_front()
    page.keyboard.press("Enter")
    expect(page.locator("#receipt")).to_contain_text(re.compile("now has .*Ben Marrow 410.*you sent .*Ben Marrow 400"))
    # The server has both versions, so the boxes are free for the next slip.
    expect(page.locator(".claims")).to_contain_text(re.compile("disputed.*400", re.DOTALL))
    expect(first_box).to_have_value("")


def test_the_api_pages_need_no_internet(site, new_page):
    page = new_page()
    page.goto(f"{site.url}/api/v1/docs/")
    expect(page.locator(".opblock-summary-path").first).to_contain_text("/api/v1/")
    # Of so many routes, the page draws only those near the screen.
    for route in (page.get_by_text("/api/v1/clubs/", exact=True), page.get_by_text("/result/")):
        wait_until(lambda route=route: route.count() or page.mouse.wheel(0, 300), f"the route {route}", 120)
