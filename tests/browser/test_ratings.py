import pytest
from playwright.sync_api import expect

from tests.harness.browser import PHONE, fits_the_screen

pytestmark = pytest.mark.site

SEASON = """
from clubs.models import User
from clubs.services.players import rename_player
from tests.ratings.conftest import Season

director = User.objects.get()
season = Season(director, director.roles.get().club)
rename_player(actor=director, club=season.club, player=season.players[0], name="Çağrı Işıklı-Featherstonehaugh")
"""


def test_a_player_asks_why_and_a_director_tries_another_system(site, director_page, new_page):
    made = site.run("shell", "-c", SEASON)
    assert made.returncode == 0, made.stderr
    phone = new_page(PHONE)
    phone.goto(f"{site.url}/players/")
    phone.get_by_label("Name").press_sequentially("isilki cagri")
    expect(phone).to_have_url(f"{site.url}/players/?search=isilki%20cagri")
    phone.get_by_role("link", name="Çağrı").click()
    expect(phone.get_by_role("img", name="The rating over time")).to_be_visible()
    assert fits_the_screen(phone)
    phone.get_by_role("link", name="Why?").first.click()
    expect(phone.get_by_role("columnheader", name="Expected")).to_be_visible()
    assert fits_the_screen(phone)
    phone.get_by_text("Report a wrong result").click()
    phone.get_by_label("What should it be?").fill("I had 421")
    phone.get_by_role("button", name="Send").click()
    expect(phone.get_by_text("Thank you")).to_be_visible()

    page = director_page
    page.reload()
    expect(page.get_by_text("I had 421")).to_be_visible()
    page.get_by_role("navigation", name="Club").get_by_role("link", name="Ratings").click()
    page.get_by_role("link", name="Set a rating").click()
    page.get_by_role("button", name="Compare the systems").click()
    expect(page.get_by_role("cell", name="Woogles")).to_be_visible()
    page.get_by_label("System", exact=True).select_option("naspa")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("cell", name="NASPA in use")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    page.get_by_role("link", name="The whole list").click()
    expect(page.get_by_text("Club rating · NASPA")).to_be_visible()
