"""From an empty site, with only the screen to go by."""

import re
import subprocess
from urllib.parse import urlsplit

import numpy
import zxingcpp
from playwright.sync_api import expect

from tests.browser.hands import Hands, enter, start_tournament
from tests.harness.browser import PHONE, VENUE_HOST, fits_the_screen
from tests.harness.site import ROOT

PLAYERS = "Ada Quill 1900\nBen Marrow 1800\nCleo Tansy 1700"


def at_venue(link):
    """The test's phone reaches this computer by one name, whatever networks it is on."""
    return link.replace(urlsplit(link).hostname, VENUE_HOST, 1)


def codes_on_paper(page, folder):
    page.pdf(path=folder / "cards.pdf")
    command = ["pdftoppm", "-gray", "-r", "150", "-l", "1", folder / "cards.pdf"]
    _kind, size, _depth, pixels = subprocess.run(command, capture_output=True, check=True).stdout.split(b"\n", 3)
    width, height = map(int, size.split())
    codes = zxingcpp.read_barcodes(numpy.frombuffer(pixels, numpy.uint8).reshape(height, width))
    return [code.text for code in sorted(codes, key=lambda code: code.position.top_left.y)]


def test_from_an_empty_site_to_a_closed_night_with_a_phone(site, new_page):
    page, phone = new_page(), new_page(PHONE)
    page.goto(site.welcome_link)
    hands = Hands(page)
    hands.fill("Club name", "Lantern")
    hands.fill("Your user name", "director")
    hands.fill("Password", "a-long-password")
    hands.click("Create the club")
    hands.click("Set up phones", "link")
    hands.click("Let phones in")
    expect(page.get_by_role("heading", name="Phones are let in")).to_be_visible()
    hands.click("Back to the club", "link")
    hands.click("Start tonight")
    for count, name in enumerate(["Ada", "Ben"], 1):
        hands.fill("Name of a newcomer", name)
        hands.click("Add")
        expect(page.get_by_role("heading", name=f"Here · {count}")).to_be_visible()
    hands.click("Start all")
    expect(page.locator(".at-table")).to_be_visible()
    hands.unfold("Results from phones")

    phone.goto(at_venue(page.get_by_role("link", name="Send in your game").get_attribute("href")))
    phone.get_by_label("Player", exact=True).select_option(label="Ada")
    phone.get_by_label("Opponent", exact=True).select_option(label="Ben")
    phone.get_by_label("Score", exact=True).fill("412")
    phone.get_by_label("Opponent's score").fill("388")
    phone.get_by_role("button", name="Send the result").click()
    expect(phone.get_by_role("alert")).to_contain_text("Saved")
    assert fits_the_screen(phone)

    expect(page.locator(".at-table")).to_have_count(0)
    hands.click("Close the night")
    expect(page.get_by_label("Recap")).to_have_value(re.compile(r"Games: 1\..*High game: 412 \(Ada\)", re.DOTALL))
    assert hands.clicks == 15

    hands.click("Back up or stop", "link")
    hands.click("Stop Tilehall")
    expect(page.get_by_role("heading", name="Tilehall has stopped")).to_be_visible()
    assert site.server.wait(30) == 0


def test_a_code_on_a_printed_scorecard_opens_that_players_page(tmp_path, director_page, new_page):
    page, phone = director_page, new_page(PHONE)
    page.goto(at_venue(page.url))
    page.get_by_label("Username").fill("director")
    page.get_by_label("Password").fill("a-long-password")
    page.keyboard.press("Enter")
    hands = start_tournament(page, PLAYERS)
    hands.click("Print", "link")
    hands.click("Print scorecards with QR codes")
    expect(page.locator(".scorecard")).to_have_count(3)

    phone.goto(codes_on_paper(page, tmp_path)[0])
    expect(phone.get_by_role("heading", name=page.locator(".scorecard h2").first.inner_text())).to_be_visible()


def test_a_tournament_with_a_latecomer_and_a_wrong_score(director_page):
    page = director_page
    hands = start_tournament(page, PLAYERS, rounds=1)
    hands.click("Publish and start round 1")
    expect(page.get_by_role("timer")).to_be_visible()
    hands.click("Someone arrived late", "link")
    hands.fill("Players", "Dee Wren")
    hands.click("Show the effect")
    hands.click("Confirm")
    enter(page, "ada412\t388\n", "Ada Quill wins by 24")
    enter(page, "dee300\t350\n", "wins by 50")

    hands.click("Ada Quill", "link")
    hands.click(re.compile("Round 1"), "link")
    hands.click("The scores are the wrong way round")
    hands.click("Confirm")
    hands.click("Finish and rate")
    expect(page.get_by_text("The tournament is finished and rated.")).to_be_visible()
    expect(page.get_by_role("row", name="Ada Quill")).to_contain_text("−24")


def test_the_welcome_page_restores_a_backup(site, new_page):
    page = new_page()
    page.goto(site.welcome_link)
    page.get_by_role("link", name="Restore a backup").click()
    page.get_by_label("Backup file").set_input_files({"name": "a.zip", "mimeType": "application/zip", "buffer": b"no"})
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was restored. The file is damaged")
    page.get_by_label("Backup file").set_input_files(ROOT / "tests/compatibility/0.1.0/mid-round-backup.zip")
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("alert")).to_contain_text(["The backup is restored.", "Backups now go to no USB stick."])
    assert site.query("SELECT count(*) FROM clubs_club") == [(1,)]
