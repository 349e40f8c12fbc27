"""A player's phone, with a reply that is lost, a replaced link and awkward names."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import Hands, start_tournament
from tests.harness.browser import PHONE, fits_the_screen

HEBREW, LONG = "דנה לוי", "Bartholomew Featherstonehaugh-Cholmondeley"


@pytest.fixture
def phone(site, director_page, new_page):
    """The page of the player with the long name, who meets the one with the Hebrew name."""
    start_tournament(director_page, f"{HEBREW}\t1900\n{LONG}\t1800").click("Publish and start round 1")
    director_page.get_by_role("timer").wait_for()
    site.create_director()
    entrants = site.api("GET", f"tournaments/{director_page.url.split('/')[-2]}/entrants/")["results"]
    page = new_page(PHONE)
    page.goto(site.url + next(entrant["link"] for entrant in entrants if entrant["name"] == LONG))
    return page


def send(phone):
    phone.get_by_label("Your score").fill("412")
    phone.get_by_label("Opponent's score").fill("388")
    phone.get_by_role("button", name="Send the result").click()


def test_a_lost_reply_is_settled_once_the_server_is_heard_again(phone, site):
    def lose_the_reply(route):
        if route.request.method != "POST":
            return route.fallback()
        route.fetch()
        route.abort()
        return phone.unroute(phone.url)

    phone.route(phone.url, lose_the_reply)
    send(phone)
    expect(phone.get_by_text("You sent: 412–388")).to_be_visible()
    expect(phone.get_by_text("Not saved")).to_be_hidden()
    assert site.query("select count(*) from games_claim") == [(1,)]


def test_a_replaced_link_leads_to_a_page_that_says_so(phone, site, director_page):
    entrant = phone.url.split("/")[-3]
    site.api("POST", f"tournaments/{director_page.url.split('/')[-2]}/revoke-link/", {"entrant": entrant})
    expect(phone.get_by_role("heading", name="This link no longer works")).to_be_visible()


def test_a_score_box_offers_a_minus_sign(phone):
    phone.get_by_label("Your score").fill("12")
    phone.get_by_role("button", name="Minus sign").tap()
    expect(phone.get_by_label("Your score")).to_have_value("-12")


def test_names_keep_their_figures_in_order_and_their_lines_few(phone, director_page):
    Hands(director_page).type("bar388\t412\n")
    expect(director_page.locator("#receipt")).to_contain_text(f"\u2068{HEBREW}\u2069 1–0 +24")
    phone.goto(director_page.url.replace("/admin", ""))
    name = phone.get_by_role("link", name=LONG)
    assert name.evaluate("link => link.getClientRects().length") <= 3
    assert fits_the_screen(phone)


def test_a_phone_that_knows_no_time_zones_follows_the_event_after_a_break_in_the_network(phone, site, director_page):
    phone.add_init_script("Date.prototype.toLocaleTimeString = () => { throw new RangeError('Unknown time zone'); }")
    phone.reload()
    phone.context.set_offline(True)
    expect(phone.locator("#offline time")).to_have_text(re.compile(r"\d\d:\d\d:\d\d"))
    phone.context.set_offline(False)
    site.api("POST", f"tournaments/{director_page.url.split('/')[-2]}/announce/", {"announcement": "Lunch"})
    expect(phone.get_by_text("Lunch")).to_be_visible()


def test_a_page_has_one_read_in_flight_however_often_it_is_refreshed(phone):
    held = []
    phone.route("**/*", lambda route: held.append(route))
    phone.evaluate("() => { for (let count = 0; count < 5; count++) Tilehall.refresh().catch(() => {}); }")
    phone.wait_for_timeout(2500)  # Long enough for a poll to fall due.
    assert [route.request.resource_type for route in held].count("fetch") == 1
