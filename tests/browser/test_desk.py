"""The desk with a slow server, a double click, and games open in two rounds."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import Hands, enter, start_tournament

PLAYERS = "Ada Quill 1900\nBen Marrow 1800\nCleo Tansy 1700\nDee Wren 1600"


def start_round_1(page):
    start_tournament(page, PLAYERS).click("Publish and start round 1")
    expect(page.get_by_label("Name or table")).to_be_focused()


def test_a_slip_typed_while_the_last_is_saving_is_kept_and_so_is_one_that_fails(director_page):
    page, held = director_page, []
    start_round_1(page)
    page.route("**/desk/", lambda route: held.append(route))
    Hands(page).type("ada812\t388\nben450\t300\n")
    page.wait_for_timeout(100)
    page.unroute("**/desk/")  # This lets the first slip through, and the second follows it.
    expect(page.locator("#receipt")).to_contain_text("Ben Marrow wins by 150")
    expect(page.locator("#unsaved")).to_contain_text("812 is an unusual score for Ada Quill")
    page.get_by_role("button", name="Put it back in the boxes").click()
    enter_rest = Hands(page)
    enter_rest.type("412\n")
    expect(page.locator("#receipt")).to_contain_text("Round 1, table 1: Ada Quill wins by 24")
    assert len(held) == 1


def test_a_double_click_adds_five_minutes_once(director_page):
    page = director_page
    start_round_1(page)
    button = page.get_by_role("button", name="Add 5 minutes")
    button.hover()
    for _click in range(2):
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(150)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"5[45]:\d\d"))
    page.reload()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"5[45]:\d\d"))


def test_the_desk_asks_which_round_a_slip_is_for(director_page):
    page = director_page
    start_round_1(page)
    enter(page, "ada412\t388\n", "Ada Quill wins by 24")
    page.get_by_role("link", name="2", exact=True).first.click()
    hands = Hands(page)
    hands.click("One slow game holds up the pairing", "link")
    hands.fill("Score", "380")
    hands.fill("Opponent's score", "370")
    page.keyboard.press("Enter")
    page.locator("form button.primary").last.click()
    page.get_by_role("link", name="Control").click()
    hands.click("Pair round 2")
    hands.click("Publish and start round 2")
    expect(page.get_by_text("Time left · Round 2")).to_be_visible()

    enter(page, "ben450\t300\n", "more than one")
    expect(page.get_by_role("option")).to_have_text([re.compile("Round 1, table 2"), re.compile("Round 2, table")])
    question = page.locator("#receipt").bounding_box()
    assert question["y"] + question["height"] <= page.locator("#found").bounding_box()["y"]
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#receipt")).to_contain_text("Round 1, table 2: Ben Marrow wins by 150")


def test_a_lapsed_sign_in_is_not_called_a_lost_connection(director_page, site):
    page = director_page
    start_round_1(page)
    page.context.clear_cookies(name="sessionid")
    enter(page, "ada412\t388\n", "you have been signed out")
    site.create_director()
    site.api("POST", f"tournaments/{page.url.split('/')[-2]}/announce/", {"announcement": "Lunch"})
    expect(page.locator("#signed-out")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()


ALIKE = "Dana Ruiz 1900\nSamira Nut 1800\nCleo Tan 1700\nDan Okafor 1600\nSam Maple 1500\nDee Wren 1400\nCleon Ash 900"


@pytest.fixture
def alike(director_page):
    """Dana meets Dan, Samira meets Sam, Cleo meets Dee, and Cleon has the bye."""
    start_tournament(director_page, ALIKE).click("Publish and start round 1")
    expect(director_page.get_by_label("Name or table")).to_be_focused()
    return director_page


def test_a_whole_first_name_beats_the_beginning_of_another(alike):
    enter(alike, "dan412\t388\n", "Dan Okafor wins by 24")


def test_a_slip_typed_twice_stays_with_its_player(alike, site):
    enter(alike, "sam412\t388\n", "Sam Maple wins by 24")
    expect(alike.locator("#tables")).to_contain_text(re.compile("412–388|388–412"))
    alike.locator("#receipt").evaluate("receipt => receipt.textContent = ''")
    enter(alike, "sam412\t388\n", "Sam Maple wins by 24")
    assert site.query("select count(*) from games_result") == [(1,)]


def test_letters_that_fit_two_people_bring_a_question(alike, site):
    for letters in ("da", "cle"):  # One of the second two has no game.
        enter(alike, f"{letters}412\t388\n", "more than one")
        expect(alike.get_by_role("option")).to_have_count(2)
        alike.keyboard.press("Escape")
    enter(alike, "cleon412\t388\n", "has no game in this round")
    assert site.query("select count(*) from games_result") == [(0,)]


def test_a_slip_that_brought_a_question_waits_below_when_the_next_is_typed_over_it(alike):
    enter(alike, "da400\t350\n", "more than one")
    enter(alike, "dee430\t300\n", "Dee Wren wins by 130")
    expect(alike.locator("#unsaved")).to_contain_text("da 400–350")
    alike.get_by_role("button", name="Put it back in the boxes").click()
    expect(alike.get_by_role("option")).to_have_count(2)
    expect(alike.locator("#own")).to_have_value("400")


def test_other_scores_for_a_finished_game_wait_below_while_the_next_slip_is_saved(alike, site):
    enter(alike, "dee430\t300\n", "Dee Wren wins by 130")
    expect(alike.locator("#tables")).to_contain_text(re.compile("430–300|300–430"))
    Hands(alike).type("dee380\t400\n")
    expect(alike.locator("#unsaved")).to_contain_text("this game has another result already")
    enter(alike, "dan402\t399\n", "Dan Okafor wins by 3")
    assert site.query("select count(*) from games_result") == [(2,)]
    alike.get_by_role("button", name="Preview the correction").click()
    expect(alike.get_by_label("Reason")).to_be_focused()


def test_a_name_typed_over_a_slip_that_came_back_begins_the_next_slip(alike):
    enter(alike, "dee830\t300\n", "830 is an unusual score")
    Hands(alike).type("dan402\t399\n")
    expect(alike.locator("#receipt")).to_contain_text("Dan Okafor wins by 3")
    expect(alike.locator("#unsaved")).to_contain_text("Dee Wren 830")


def test_another_table_typed_over_a_held_slip_takes_neither_of_its_scores(alike, site):
    enter(alike, "1\t830\t300\n", "830 is an unusual score")
    alike.get_by_label("Name or table").fill("2")
    Hands(alike).type("\n401\t402\n")
    expect(alike.locator("#receipt")).to_contain_text("402–401")
    expect(alike.locator("#unsaved")).to_contain_text("830")
    assert site.query("select count(*) from games_result") == [(1,)]


def test_a_mistyped_slip_goes_once_its_game_is_saved(alike):
    enter(alike, "dee4.3\t300\n", "whole number")
    alike.reload()
    expect(alike.locator("#unsaved")).to_contain_text("4.3")
    enter(alike, "dee430\t300\n", "Dee Wren wins by 130")
    expect(alike.locator("#unsaved")).to_be_empty()


def test_a_surname_that_another_player_has_before_a_suffix_brings_a_question(director_page):
    page = director_page
    start_tournament(page, "John Smith 1900\nJohn Smith Jr 1800\nAna de Souza 1700\nDee Wren 1600").click(
        "Publish and start round 1"
    )
    for letters in ("smith", "de"):
        enter(page, f"{letters}412\t388\n", "more than one")
        page.keyboard.press("Escape")
        expect(page.locator("#receipt")).to_be_hidden()
    enter(page, "john smith412\t388\n", "John Smith wins by 24")


def test_no_mistyped_slip_is_lost_when_the_next_is_typed_without_looking(alike):
    for mistyped, told, kept in [
        ("wern410\t390\n", "No game in play", "wern 410–390"),
        ("3 411 391\n", "No game in play", "3 411 391"),
        ("dee412 392\n", "too long", "dee 412 392"),
        ("dee413\n", "other score", "dee 413"),
        ("dee44\t394\n", "unusual", "Dee Wren 44 – Cleo Tan 394"),
    ]:
        for following in ("dana402\t402\n", "1\t402\t402\n"):  # A tie, since the starter is drawn by lot.
            enter(alike, mistyped, told)
            Hands(alike).type(following)
            expect(alike.locator("#receipt")).to_contain_text("tie, 402–402")
            expect(alike.locator("#unsaved")).to_contain_text(kept)
            alike.get_by_role("button", name="Drop this slip").click()


def test_a_slip_typed_over_another_takes_no_score_from_it(alike):
    enter(alike, "da400\t350\n", "more than one")
    enter(alike, "dee430\n", "other score")
    Hands(alike).type("300\n")
    expect(alike.locator("#receipt")).to_contain_text("Dee Wren wins by 130")
    expect(alike.locator("#unsaved p")).to_have_text([re.compile("da 400–350")])


def test_unsaved_slips_are_still_there_after_another_page(alike):
    enter(alike, "da400\t350\n", "more than one")
    enter(alike, "dee830\t300\n", "830 is an unusual score")
    alike.get_by_role("link", name="Standings").click()
    alike.get_by_role("link", name="Control").click()
    expect(alike.locator("#unsaved p")).to_have_text([re.compile("da 400–350"), re.compile("Dee Wren 830")])
    alike.get_by_role("button", name="Put it back in the boxes").last.click()
    alike.keyboard.press("Enter")
    expect(alike.locator("#receipt")).to_contain_text("Dee Wren wins by 530")
    alike.reload()
    expect(alike.locator("#unsaved p")).to_have_text([re.compile("da 400–350")])


def test_tab_in_place_of_enter_loses_neither_slip_and_presses_no_button(alike):
    for following, told in [("dan402\t399\n", "Dan Okafor wins by 3"), ("2\t401\t401\n", "tie, 401–401")]:
        enter(alike, f"dee430\t300\t{following}", told)
        expect(alike.locator("#unsaved p")).to_have_text([re.compile("dee 430–300")])
        alike.get_by_role("button", name="Drop this slip").click()
    expect(alike.get_by_role("button", name="Pause")).to_be_visible()


def test_a_slip_typed_after_a_click_on_the_background_goes_into_the_boxes(alike):
    alike.get_by_role("heading", level=1).click()
    Hands(alike).type("dan402\t399\n")
    expect(alike.locator("#receipt")).to_contain_text("Dan Okafor wins by 3")


def test_a_slip_that_brought_a_question_outlasts_a_next_slip_that_is_never_sent(alike):
    enter(alike, "da400\t350\n", "more than one")
    Hands(alike).type("dee43")
    alike.keyboard.press("Escape")
    enter(alike, "wern410\t390\n", "No game in play")
    Hands(alike).type("dee430\t300")
    alike.reload()
    kept = ["da 400–350.*more than one", "wern 410–390.*No game in play", "dee 430–300.*left in the boxes"]
    expect(alike.locator("#unsaved p")).to_have_text([re.compile(text, re.DOTALL) for text in kept])
    alike.get_by_role("button", name="Drop this slip").first.dblclick()
    expect(alike.locator("#unsaved p")).to_have_count(2)


def test_a_waiting_slip_goes_once_the_same_scores_are_saved(alike):
    alike.route("**/desk/", lambda route: route.abort())
    for slip in ("dee430\t300\n", "dee431\t300\n"):
        enter(alike, slip, "did not answer")
        alike.reload()
    alike.unroute("**/desk/")
    enter(alike, "cleo300\t430\n", "Dee Wren wins by 130")
    expect(alike.locator("#unsaved p")).to_have_text([re.compile("Dee Wren 431")])
    alike.get_by_role("button", name="Send the unanswered slips again").click()
    expect(alike.locator("#receipt")).to_contain_text("for the director to choose")
    expect(alike.locator("#unsaved")).to_be_empty()  # It is a dispute now, and the control page shows that.


def test_slips_that_got_no_answer_are_sent_again_together_and_an_odd_one_still_asks(alike, site):
    alike.route("**/desk/", lambda route: route.abort())
    for slip in ("dee430\t300\n", "dan402\t39\n", "sam412\t388\n"):
        Hands(alike).type(slip)
        expect(alike.locator("#find")).to_have_value(slip[:3])  # It has come back unanswered.
    alike.unroute("**/desk/")
    alike.get_by_role("button", name="Send the unanswered slips again").click()
    expect(alike.locator("#receipt")).to_contain_text(re.compile("Dee Wren wins by 130.*Sam Maple wins by 24", re.S))
    expect(alike.locator("#unsaved p")).to_have_text([re.compile("39 is an unusual score")])
    assert site.query("select count(*) from games_result") == [(2,)]
    alike.get_by_role("button", name="Save again").click()
    expect(alike.locator("#receipt")).to_contain_text("Dan Okafor wins by 363")
    expect(alike.locator("#unsaved")).to_be_empty()


def test_a_slip_left_behind_at_any_event_is_forgotten_after_14_days(alike):
    leave = "days => localStorage.setItem(`/other/desk/ ${Date.now() - days * 864e5} 0`, days)"
    for days in (13, 15):
        alike.evaluate(leave, days)
    alike.reload()
    assert alike.evaluate("Object.values(localStorage)") == ["13"]


def test_a_slip_typed_on_a_page_that_missed_the_new_round_is_looked_up_again(director_page):
    page = director_page
    start_round_1(page)
    enter(page, "ada412\t388\n", "Ada Quill wins by 24")
    enter(page, "ben450\t300\n", "Ben Marrow wins by 150")
    expect(page.get_by_role("button", name="Pair round 2")).to_be_visible()
    page.route("**/*", lambda route: route.abort())
    elsewhere = page.context.new_page()
    elsewhere.goto(page.url)
    Hands(elsewhere).click("Pair round 2")
    Hands(elsewhere).click("Publish and start round 2")
    expect(elsewhere.get_by_text("Time left · Round 2")).to_be_visible()
    elsewhere.close()
    enter(page, "ada444\t333\n", "did not answer")
    page.unroute("**/*")
    page.keyboard.press("Enter")
    expect(page.locator("#receipt")).to_contain_text("round 2 has begun")
    page.keyboard.press("Enter")
    expect(page.locator("#receipt")).to_contain_text("Round 2, table 1: Ada Quill wins by 111")
