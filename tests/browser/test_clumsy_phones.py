"""A scoresheet and a club night on a phone, with second taps and second thoughts."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_scoresheet import save
from tests.harness.browser import PHONE, fits_the_screen

NAMES = ["Ada Quill", "Ben Marrow", "Cleo Featherstone", "Dee Okafor"]


@pytest.fixture
def members(site, director_page):
    site.create_director()
    return [site.api("POST", "clubs/lantern/players/", {"name": name})["id"] for name in NAMES]


@pytest.fixture
def open_sheet(site, director_page, new_page, members):
    def start(rules, seats=2):
        game = site.api("POST", "clubs/lantern/games/", {"rules": rules, "players": members[:seats]})["id"]
        director_page.goto(f"{site.url}/admin/games/{game}/")
        page = new_page(PHONE)
        page.goto(director_page.locator("#sheet-link").get_attribute("href"))
        return page

    return start


def choose(page, label):
    page.get_by_role("dialog").get_by_role("button", name=label).tap()


def expect_running(page, seat):
    expect(page.locator(f"[data-side='{seat}']")).to_have_attribute("aria-pressed", "true")


def test_second_taps_and_second_thoughts_on_a_scoresheet(open_sheet, director_page):
    page = open_sheet("classic")
    rows = page.locator(".turns tbody tr")
    save(page, "8H Cat")
    expect(page.locator(".seats dd")).to_have_text(["10", "0"])

    # The second press comes after the page has moved on, and gets a question.
    page.locator("#pass").press("Enter")
    expect(rows).to_have_count(2)
    expect(page.locator("#move")).to_be_editable()
    page.locator("#pass").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("This ends the game")
    choose(page, "Cancel")
    expect(rows).to_have_count(2)

    page.locator("#undo").tap()
    expect(rows).to_have_count(1)
    page.locator("#redo").tap()
    expect(rows).to_have_count(2)
    page.locator("#pass").tap()
    choose(page, "Save")
    page.locator("#left").fill("AAAAAAA")
    page.keyboard.press("Enter")
    expect(rows.first).to_contain_text("Tiles left AAAAAAA")
    assert fits_the_screen(page)

    director_page.get_by_text("Hand the sheet to a phone").click()
    director_page.get_by_role("button", name="Replace this link").click()
    director_page.get_by_role("dialog").get_by_role("button", name="Replace this link").click()
    expect(page.get_by_text("This link no longer works")).to_be_visible()


def test_the_clock_keeps_its_side_when_moves_are_saved_late(open_sheet):
    page = open_sheet("naspa")
    page.get_by_role("button", name="Start the clock").tap()
    page.locator("[data-side='0']").tap()
    page.locator("[data-side='1']").tap()
    save(page, "8F JACK")
    expect_running(page, 0)
    save(page, "9E CON")
    expect_running(page, 0)
    save(page, "pass")
    expect_running(page, 1)


def test_the_clock_is_not_reset_during_a_challenge_or_unasked(open_sheet):
    page = open_sheet("naspa")
    page.get_by_role("button", name="Start the clock").tap()
    save(page, "8F JACK")
    page.locator("#challenge summary").tap()
    expect(page.locator("#clock-run")).to_have_text("Start the clock")
    expect(page.locator("#clock-reset")).to_be_hidden()
    page.get_by_role("button", name="The play comes off").tap()
    expect_running(page, 1)
    page.get_by_role("button", name="Pause").tap()
    page.locator("#clock-reset").tap()
    choose(page, "Cancel")
    expect(page.locator("#clock-reset")).to_be_visible()
    page.locator("#clock-reset").tap()
    choose(page, "Reset")
    expect(page.locator("#clock-reset")).to_be_hidden()


def test_four_names_and_a_replays_board_stay_in_sight(open_sheet):
    page = open_sheet("naspa", seats=4)
    page.get_by_role("button", name="Start the clock").tap()
    for move in ("8F JACK", "9E CON", *["exchange 1"] * 10):
        save(page, move)
    assert page.evaluate("getComputedStyle(document.querySelector('.seats dt'), '::before').display") == "block"
    page.get_by_role("link", name="Public page").tap()
    page.get_by_role("link", name="8F JACK").tap()
    expect(page.locator(".board .tile")).to_have_count(4)
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)


def test_a_correction_from_a_phone_and_the_recap_in_sight(site, director_page, new_page, members):
    desk = new_page(PHONE, storage_state=director_page.context.storage_state())
    desk.goto(f"{site.url}/admin/")
    desk.get_by_role("button", name="Start tonight").tap()
    for count, name in enumerate(NAMES, 1):
        desk.get_by_role("button", name=name, exact=True).tap()
        expect(desk.locator(".people > li")).to_have_count(count)
    phone = new_page(PHONE)
    phone.goto(desk.locator("a.code").get_attribute("href"))

    def send(score, against):
        phone.get_by_label("Player", exact=True).select_option(label=NAMES[0])
        phone.get_by_label("Opponent", exact=True).select_option(label=NAMES[1])
        phone.get_by_label("Score", exact=True).fill(score)
        phone.get_by_label("Opponent's score").fill(against)
        phone.get_by_role("button", name="Send the result").tap()

    send("388", "412")
    expect(phone.locator("#receipt")).to_contain_text("Saved")
    send("412", "388")
    expect(phone.get_by_role("dialog")).to_be_visible()
    choose(phone, "It corrects Ada Quill 388, Ben Marrow 412")
    desk.get_by_role("button", name="Accept 412–388").tap()
    expect(phone.locator("li", has_text="Ada Quill 412, Ben Marrow 388")).to_be_visible()

    send("300", "350")
    choose(phone, "It is another game")
    odd = desk.locator("form.notice", has_text="had a game already")
    expect(odd).to_be_visible()
    odd.get_by_role("button", name="Drop this game").tap()
    choose(desk, "Drop this game")
    expect(odd).to_have_count(0)

    desk.get_by_role("button", name="Close the night").tap()
    expect(desk.get_by_label("Recap")).to_be_in_viewport()
    expect(phone.get_by_text("This night is closed.")).to_be_visible()
