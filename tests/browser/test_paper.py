"""A whole game typed up on a phone, and then its review."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from games.rules.ending import tally
from games.rules.game import TypedMove, replay
from games.rules.presets import CLASSIC
from tests.browser.hands import Hands, start_tournament
from tests.games.analysis.invented import MOVES, TURNS, as_form, copied
from tests.harness.browser import PHONE, fits_the_screen

MISADDED = 6


def test_a_game_is_typed_up_with_a_blank_a_doubt_and_a_slip_and_then_reviewed(site, director_page, new_page, tmp_path):
    state = replay(CLASSIC, 2, 0, [TypedMove(*move.split("/")) for move in MOVES])
    totals = tally(state).totals
    page = director_page
    page.goto(f"{site.url}/admin/clubs/lantern/rules/")
    listed = "\n".join(word.text.upper() for turn in state.turns for word in turn.words) + "\nOLDWIFE"
    page.locator("input[type=file]").set_input_files(
        {"name": "Few.txt", "mimeType": "text/plain", "buffer": listed.encode()}
    )
    page.locator("form:has(input[type=file]) button").click()
    page.goto(f"{site.url}/admin/")
    start_tournament(page, "Ada Quill 1900\nBen Marrow 1800").click("Publish and start round 1")
    expect(page.get_by_label("Name or table")).to_be_focused()
    Hands(page).type(f"1\t{totals[0] + 1}\t{totals[1]}\n")
    expect(page.locator("#receipt")).to_contain_text("wins by")
    site.create_director()
    [entrant, _other] = site.api("GET", f"tournaments/{page.url.split('/')[-2]}/entrants/")["results"]

    phone = new_page(PHONE)
    phone.goto(site.url + entrant["link"])
    phone.get_by_role("link", name="Round 1").tap()
    phone.get_by_label("Racks").check()
    for number, turn in enumerate(state.turns):
        phone.get_by_label(f"Word {number + 1}", exact=True).fill(turn.words[0].text.upper())
        phone.get_by_label(f"Score {number + 1}", exact=True).fill(str(turn.score + (number == MISADDED)))
        phone.get_by_label(f"Rack {number + 1}", exact=True).fill(turn.rack)
        if number == 0:
            expect(phone.get_by_text("Turn 1 fits in more than one place")).to_be_visible()
            expect(phone.locator("[data-option]")).to_have_count(4)
            phone.screenshot(path=tmp_path / "doubt.png")
            phone.get_by_role("button", name=MOVES[0].partition("/")[0]).tap()
            expect(phone.locator("[data-option]")).to_have_count(0)
    expect(phone.locator("#recount")).to_contain_text("is probably misadded")
    expect(phone.locator("#recount")).to_contain_text("The winner stays the same")
    assert fits_the_screen(phone)
    phone.screenshot(path=tmp_path / "typed.png")
    phone.get_by_role("button", name="Save the moves").tap()
    phone.get_by_role("link", name="Step through the review").tap()
    assert [move for (move,) in site.query("select move from games_transcriptevent order by number")] == [
        entry.move for entry in state.entries
    ]
    phone.locator("#step-first").wait_for()
    phone.wait_for_load_state()
    # In one go, as on a slow network, where the second tap comes before the first is answered.
    phone.evaluate("['step-first', 'step-on'].forEach((id) => document.getElementById(id).click())")
    phone.locator("#review").get_by_role("link", name="OLDWIFE").first.tap()
    expect(phone.locator("#board .tile")).to_have_count(7)
    assert fits_the_screen(phone)
    phone.screenshot(path=tmp_path / "review.png", full_page=True)


@pytest.fixture
def paper(site, director_page, new_page):
    """The typing page of a finished game, on a phone."""
    start_tournament(director_page, "Ada Quill 1900\nBen Marrow 1800").click("Publish and start round 1")
    expect(director_page.get_by_label("Name or table")).to_be_focused()
    Hands(director_page).type("1\t393\t473\n")
    expect(director_page.locator("#receipt")).to_contain_text("wins by")
    site.create_director()
    [entrant, _other] = site.api("GET", f"tournaments/{director_page.url.split('/')[-2]}/entrants/")["results"]
    phone = new_page(PHONE)
    phone.goto(site.url + entrant["link"])
    phone.get_by_role("link", name="Round 1").tap()
    expect(phone.get_by_role("heading", name="Add the moves")).to_be_visible()
    return phone


def test_a_misspelt_word_is_mended_by_a_tap_and_racks_are_added_after_saving(paper, site, tmp_path):
    paper.goto(f"{paper.url}?{urlencode(as_form(copied(CALAMARI='CALAMRAI')))}")
    expect(paper.locator(".turn.wrong input").first).to_have_value("CALAMRAI")
    assert fits_the_screen(paper)
    paper.screenshot(path=tmp_path / "misspelt.png")
    paper.get_by_role("button", name="Change it to CALAMARI").tap()
    expect(paper.locator("#recount")).to_contain_text("The sheet adds up to the result.")
    paper.get_by_role("button", name="Save the moves").tap()
    expect(paper.get_by_role("heading", name="The moves are saved")).to_be_visible()
    paper.screenshot(path=tmp_path / "saved.png")
    paper.get_by_role("link", name="Fix a word or add racks").tap()
    paper.get_by_label("Racks").check()
    paper.get_by_label("Rack 1", exact=True).fill("FIDWLOE")
    paper.screenshot(path=tmp_path / "reopened.png")
    paper.get_by_role("button", name="Save the moves").tap()
    expect(paper.get_by_role("heading", name="The moves are saved")).to_be_visible()
    assert len(site.query("select 1 from games_transcriptevent where rack != ''")) == 1


def test_one_refresh_is_in_flight_and_a_slow_or_failed_one_is_said(paper, tmp_path):
    held = []
    paper.route("**/paper/**", lambda route: held.append(route))
    for line, (word, score) in enumerate(TURNS[:3], 1):
        paper.get_by_label(f"Word {line}", exact=True).fill(word)
        paper.get_by_label(f"Score {line}", exact=True).fill(str(score))
        paper.wait_for_timeout(500)
    expect(paper.locator("#behind")).to_contain_text("Still working out the board")
    assert len(held) == 1
    held[0].abort()
    expect(paper.locator("#behind")).to_contain_text("The board is not up to date")
    paper.screenshot(path=tmp_path / "failed.png")
    paper.unroute("**/paper/**")
    expect(paper.locator("#recount")).to_contain_text(" 58", timeout=15_000)
    expect(paper.locator("#behind")).to_be_hidden()


def test_a_sheet_stays_on_the_device_until_it_is_saved(paper):
    address = paper.url
    paper.get_by_label("Word 1", exact=True).fill("JACKS")
    paper.get_by_label("Score 1", exact=True).fill("52")
    paper.route("**/paper/**", lambda route: route.abort())
    paper.get_by_role("button", name="Save the moves").tap()
    expect(paper.get_by_text("The save did not get through")).to_be_visible()
    paper.unroute("**/paper/**")
    paper.goto(address, wait_until="commit")
    expect(paper.get_by_label("Word 1", exact=True)).to_have_value("JACKS")
    paper.get_by_role("button", name="Save the moves").tap()
    expect(paper.get_by_role("heading", name="The moves are saved")).to_be_visible()
    paper.wait_for_function("PaperDraft.kept() === null")


def test_the_recount_follows_a_last_box_that_the_cursor_is_still_in(paper):
    paper.goto(f"{paper.url}?{urlencode(as_form(TURNS))}")
    adds_up, last = paper.get_by_text("The sheet adds up"), paper.get_by_label("Word 24", exact=True)
    expect(adds_up).to_be_visible()
    last.fill("time")
    expect(adds_up).to_be_hidden()
    last.fill("time -60")
    expect(adds_up).to_have_count(0)


def test_a_turn_that_was_left_out_is_inserted(paper):
    paper.goto(f"{paper.url}?{urlencode(as_form(TURNS[:9] + TURNS[10:]))}")
    expect(paper.locator("#news")).to_contain_text("46 short of the result")
    paper.get_by_label("Left out turn").fill("10")
    paper.get_by_role("button", name="Insert it").tap()
    expect(paper.get_by_label("Word 10", exact=True)).to_be_focused()
    paper.keyboard.type("JANE\n46\n")
    expect(paper.locator("#recount")).to_contain_text("The sheet adds up to the result.")
    assert fits_the_screen(paper)


def test_an_inserted_turn_is_a_pass_and_later_turns_keep_their_squares(paper):
    paper.goto(f"{paper.url}?{urlencode(as_form(TURNS[:2]) | {'chosen2': 'F6 CALAMARI'})}")
    paper.get_by_label("Left out turn").fill("2")
    paper.get_by_role("button", name="Insert it").tap()
    expect(paper.get_by_label("Word 2", exact=True)).to_have_value("pass")
    expect(paper.locator("[name=chosen3]")).to_have_value("F6 CALAMARI")
