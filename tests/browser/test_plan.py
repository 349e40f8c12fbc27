from playwright.sync_api import expect

from tests.browser.hands import Hands, enter, start_tournament
from tests.harness.browser import fits_the_screen


def test_a_director_changes_the_plan_and_allows_a_repeat(director_page):
    page = director_page
    start_tournament(page, "Ada Quill 1900\nBen Marrow 1800", rounds=3)
    hands = Hands(page)
    hands.click("Plan", "link")
    page.get_by_text("Byes, repeats and prizes").click()
    page.get_by_label("Chances of a prize are shown to").select_option("private")
    hands.click("Save")
    hands.click("Change round 2", "link")
    expect(page.get_by_label("Games in a match")).to_be_hidden()
    page.get_by_role("radio", name="Elimination").check()
    expect(page.get_by_label("Games in a match")).to_be_visible()
    page.get_by_role("radio", name="King of the hill").check()
    page.get_by_label("Earlier meetings allowed").fill("0")
    hands.click("Save")
    expect(page.get_by_text("Round 2 · King of the hill")).to_be_visible()
    page.set_viewport_size({"width": 360, "height": 700})
    assert fits_the_screen(page)

    hands.click("Control", "link")
    hands.click("Publish and start round 1")
    enter(page, "1\t400\t300\n", "wins by 100")
    hands.click("Pair round 2")
    expect(page.get_by_text("Your limits cannot all be met")).to_be_visible()
    assert fits_the_screen(page)
    hands.click("Allow it for this round")
    hands.click("Publish and start round 2")
    hands.click("Standings", "link")
    expect(page.get_by_role("region", name="Who can still win")).to_contain_text("Ada Quill")
