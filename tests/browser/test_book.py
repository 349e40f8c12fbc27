"""A club moves in with its book, and prints its weekly sheet."""

import re
import subprocess
from datetime import date

import pytest
from playwright.sync_api import expect

from tests.books import invented
from tests.harness.browser import PHONE, fits_the_screen

NOTE = "В следующий вторник зал закрыт, поэтому встречаемся в библиотеке. Приносите свои доски и часы. " * 6


def move_in(page, site, played):
    """With the choice of the file, it is five clicks."""
    page.get_by_role("link", name="Import", exact=True).click()
    book = {"name": "Клуб.xlsx", "mimeType": "application/octet-stream", "buffer": invented.as_workbook(played)}
    page.get_by_label("Drop files here").set_input_files(book)
    page.locator("form:has([type=file]) button").click()
    expect(page.get_by_label("Club nights, one for each date")).to_be_checked()
    height = page.evaluate("document.documentElement.scrollHeight")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("New games:")).to_be_visible()
    return height


def test_five_years_reach_the_season_table_from_a_preview_of_two_screens(site, director_page, new_page):
    page, played = director_page, invented.invent(nights=250, games=750)
    assert move_in(page, site, played) <= 2 * page.viewport_size["height"]
    page.get_by_role("link", name="Season table").click()
    name, score = max(
        invented.tally([game for game in played if game.day.year == 2024])["high_game"], key=lambda one: one[1]
    )
    expect(page.locator(".honours section").first.locator("tr").first).to_contain_text(
        re.compile(f"{name}.*{score}", re.S)
    )
    phone = new_page(PHONE)
    for path in (
        page.url,
        site.url + page.locator(".weeks a").first.get_attribute("href"),
        f"{site.url}/clubs/lantern/",
    ):
        phone.goto(path)
        assert fits_the_screen(phone)


@pytest.mark.parametrize(("people", "games"), [(6, 9), (60, 90)])
def test_the_sheet_prints_on_one_page_in_large_type(site, director_page, tmp_path, people, games):
    page = director_page
    move_in(page, site, invented.invent(people, nights=8, games=8 * games, first=date(2024, 1, 2)))
    page.get_by_role("link", name="20 Feb 2024").click()
    page.get_by_label("Your own paragraph").fill(NOTE[:300])
    page.locator("#weekly").get_by_role("button", name="Save").click()
    expect(page.locator("#receipt")).to_have_text("Saved.")
    page.get_by_role("link", name="Open the sheet").click()
    for language in ("en", "ru", "tr", "vi"):
        page.locator(f"footer a[lang={language}]").click()
        expect(page.locator("html")).to_have_attribute("lang", language)
        page.wait_for_load_state()
        for paper in ("A4", "Letter"):
            page.pdf(path=(pdf := tmp_path / f"{people} {language} {paper}.pdf"), format=paper)
            text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout
            assert (text.count("\f"), "библиотеке" in text) == (1, True), f"{language} on {paper}"
            assert [name for name in invented.members(people) if name not in text] == []
        page.emulate_media(media="print")
        size = page.locator(".side-by-side td.name").first.evaluate(
            "cell => parseFloat(getComputedStyle(cell).fontSize)"
        )
        assert round(size * 72 / 96, 1) >= 11
        page.emulate_media(media="null")
