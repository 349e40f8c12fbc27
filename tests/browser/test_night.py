"""A night of 11 people who come and go, run from a phone."""

import json
import random
import re
from collections import Counter

from playwright.sync_api import expect

from ratings.systems.cases import rate_case
from tests.harness.browser import PHONE, fits_the_screen

REGULARS = ["Ada", "Ben", "Cleo", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo"]


class Tonight:
    """Drives the page, and keeps a tally of its own."""

    def __init__(self, page):
        self.page, self.dice, self.games = page, random.Random(11), []

    def press(self, name, within=None):
        # A button's work is done when the page has fetched itself again.
        self.page.evaluate(
            "window.done = false; document.addEventListener('tilehall:sent', () => { done = true; }, {once: true})"
        )
        (within or self.page).get_by_role("button", name=name, exact=True).click()
        self.page.wait_for_function("() => window.done")

    def unfold(self, selector):
        if self.page.locator(selector).get_attribute("open") is None:
            self.page.locator(f"{selector} > summary").click()

    def mark(self, name, button):
        row = self.page.locator(".people > li", has=self.page.locator("summary", has_text=name))
        row.locator("summary").click()
        self.press(button, row)
        row.locator("summary").click()

    def finish_games(self):
        while (tables := self.page.locator(".at-table")).count():
            names = tables.first.locator("label[for]").all_inner_texts()
            scores = self.dice.sample(range(280, 480), 2)
            for name, score in zip(names, scores, strict=True):
                tables.first.get_by_label(name, exact=True).fill(str(score))
            self.press("Save", tables.first)
            self.games.append((*names, *scores))


def test_a_night_from_the_first_arrival_to_the_recap(site, director_page, new_page):
    site.create_director()
    for number, name in enumerate(REGULARS):
        site.api("POST", "clubs/lantern/players/", {"name": name, "rating": 1800 - 60 * number})
    page = new_page(PHONE, storage_state=director_page.context.storage_state())
    page.goto(f"{site.url}/admin/")
    page.get_by_role("button", name="Start tonight").click()
    page.wait_for_url("**/nights/*/")
    night = Tonight(page)

    for name in REGULARS[:8]:
        night.press(name)
    page.get_by_label("Name of a newcomer").fill("Kit")
    night.press("Add")
    expect(page.locator("#tables li", has_text="Kit")).to_contain_text(re.compile("Gus|Hal"))
    night.press("Start all")
    assert fits_the_screen(page)
    leaver = page.locator(".at-table label").first.inner_text()
    night.mark(leaver, "This is their last game")
    night.finish_games()

    night.unfold("#arrivals")
    for name in REGULARS[8:]:
        night.press(name)
    night.press("Start all")
    night.finish_games()
    night.mark("Kit", "Resting")
    night.mark("Ivy", "Gone home")
    night.press("Start all")
    night.finish_games()
    assert len({frozenset(game[:2]) for game in night.games}) == len(night.games) == 4 + 5 + 4
    assert sum(leaver in game for game in night.games) == 1

    night.unfold("#code")
    phone = new_page(PHONE)
    phone.goto(page.get_by_role("link", name="Send in your game").get_attribute("href"))
    rival = next(name for name in REGULARS if not any({name, "Kit"} == set(game[:2]) for game in night.games))
    phone.get_by_label("Player", exact=True).select_option(label="Kit")
    phone.get_by_label("Opponent", exact=True).select_option(label=rival)
    phone.get_by_label("Score", exact=True).fill("501")
    phone.get_by_label("Opponent's score").fill("333")
    phone.get_by_role("button", name="Send the result").click()
    expect(phone.get_by_role("alert")).to_contain_text("Saved")
    night.games.append(("Kit", rival, 501, 333))
    expect(phone.get_by_label("Opponent", exact=True)).to_have_value("")
    expect(phone.get_by_label("Player", exact=True).locator(":checked")).to_have_text("Kit")

    night.press("Close the night")
    expect(page.get_by_label("Recap")).to_have_value(
        re.compile(r"Players: 11. Games: 14.*Welcome to Kit.*\(\d{3,4} [+−].*High game: 501 \(Kit\)", re.DOTALL)
    )
    played, wins, spread = Counter(), Counter(), Counter()
    for one, other, own, against in night.games:
        for name, margin in ((one, own - against), (other, against - own)):
            played[name] += 1
            wins[name] += margin > 0
            spread[name] += margin
    page.get_by_role("link", name="Season table").click()
    rows = [row.locator("td:visible").all_inner_texts() for row in page.locator(".with-aside tbody tr").all()]
    assert {row[1]: (int(row[2]), int(row[3])) for row in rows} == {name: (played[name], wins[name]) for name in played}
    assert fits_the_screen(page)
    season = site.api("GET", "clubs/lantern/season/")["results"]
    assert {row["name"]: row["spread"] for row in season} == dict(spread)

    rated = {result["name"]: result for result in site.api("GET", "players/")["results"]}
    assert {name: rating["games"] for name, rating in rated.items()} == dict(played)
    seeds = [{"id": name, "rating": 1800 - 60 * number} for number, name in enumerate(REGULARS)]
    games = [[1, one, own, other, against] for one, other, own, against in night.games]
    tally = {"system": "tilehall", "players": [*seeds, {"id": "Kit"}], "games": games}
    expected = rate_case(json.dumps(tally).encode())
    assert {name: rating["rating"] for name, rating in rated.items()} == {
        name: round(rating["rating"]) for name, rating in expected.items()
    }


def test_what_the_desk_is_typing_stays_in_sight_when_a_phone_sends_that_game(site, director_page, new_page):
    site.create_director()
    for name in REGULARS[:2]:
        site.api("POST", "clubs/lantern/players/", {"name": name})
    page, night, phone = director_page, Tonight(director_page), new_page(PHONE)
    page.get_by_role("button", name="Start tonight").click()
    page.wait_for_url("**/nights/*/")
    for button in (*REGULARS[:2], "Start all"):
        night.press(button)
    page.locator(".at-table").get_by_label("Ada", exact=True).fill("350")
    page.locator(".at-table").get_by_label("Ben", exact=True).fill("444")

    phone.goto(page.locator("#code a.code").get_attribute("href"))
    phone.get_by_label("Player", exact=True).select_option(label="Ada")
    phone.get_by_label("Opponent", exact=True).select_option(label="Ben")
    phone.locator("#report [name=score0]").fill("350")
    phone.locator("#report [name=score1]").fill("414")
    phone.get_by_role("button", name="Send the result").click()

    warning = page.locator(".unsaved")
    expect(warning).to_contain_text("Ben 414")
    expect(warning).to_be_visible()
    page.reload()
    expect(warning).to_be_visible()
    night.press("Save", page.locator(".played"))
    expect(page.locator(".played > summary")).to_contain_text("Ben 444")
    expect(warning).to_be_hidden()


def test_a_paragraph_outlives_another_tabs_and_is_saved_on_opening_the_sheet(director_page):
    page, paragraph = director_page, director_page.get_by_label("Your own paragraph")
    page.get_by_role("button", name="Start tonight").click()
    page.wait_for_url("**/nights/*/")
    Tonight(page).press("Close the night")
    paragraph.fill("Subs are due.")
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Your own paragraph").fill("The AGM is on the 23rd.")
    Tonight(other).press("Save", other.locator("#weekly"))
    expect(page.get_by_label("Recap")).to_have_value(re.compile("The AGM"))

    page.get_by_role("link", name="Open the sheet").click()
    expect(page.locator("#receipt")).to_contain_text('now says "The AGM is on the 23rd."')
    expect(paragraph).to_have_value("Subs are due.")
    page.get_by_role("link", name="Open the sheet").click()
    expect(page.locator("article .note")).to_have_text("Subs are due.")
