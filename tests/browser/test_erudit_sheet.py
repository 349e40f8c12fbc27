"""An Erudit turn of several words, with a star taken from the board, entered by taps."""

from playwright.sync_api import expect

from tests.browser.test_scoresheet import save
from tests.harness.browser import PHONE, fits_the_screen


def test_two_words_and_a_star_are_laid_by_tapping(site, director_page, new_page, tmp_path):
    site.create_director()
    for name in ("Ada", "Ben"):
        site.api("POST", "clubs/lantern/players/", {"name": name})
    director_page.get_by_role("link", name="Record a game").click()
    director_page.get_by_label("Player 1").select_option(label="Ada")
    director_page.get_by_label("Player 2").select_option(label="Ben")
    director_page.get_by_label("Rules").select_option("erudit")
    director_page.get_by_role("button", name="Start the game").click()
    page = new_page(PHONE)
    page.goto(director_page.locator("#sheet-link").get_attribute("href"))
    save(page, "8H ДО*М")
    expect(page.locator("#entry")).not_to_contain_text("challenge")

    page.get_by_role("button", name="Take a star").tap()
    page.locator("[data-square=J8]").tap()
    page.locator("[data-square=H8]").tap()
    page.locator("[data-square=H8]").tap()
    page.keyboard.type("ДУБ")
    page.get_by_role("button", name="Another word").tap()
    page.locator("[data-square=J8]").tap()
    page.locator("[data-square=J8]").tap()
    page.keyboard.type("МЫ*С")
    expect(page.locator("#move")).to_have_value("swap J8 + H8 ДУБ + J8 МЫ*С")
    expect(page.locator("#preview p")).to_contain_text("=")
    assert fits_the_screen(page)
    page.screenshot(path=tmp_path / "erudit.png")
    page.keyboard.press("Enter")
    expect(page.locator("#board .tile:not(.ghost)")).to_have_count(7)
