"""A server's event, run on a laptop."""

from playwright.sync_api import expect

from tests.browser.hands import Hands, enter, start_tournament
from tests.harness.browser import PHONE, fits_the_screen


def test_an_event_is_lent_takes_a_result_through_the_web_and_is_handed_back(
    site, director_page, new_page, migrated_site, tmp_path
):
    office = director_page
    hands = start_tournament(office, "Ada Quill 1900\nBen Marrow 1800\nCleo Vane 1700\nDev Oakes 1600", rounds=1)
    event = office.url.split("/")[-2]
    site.create_director()
    cards = {row["name"]: row["link"] for row in site.api("GET", f"tournaments/{event}/entrants/")["results"]}
    hands.click("Settings", "link")
    hands.click("At the venue", "link")
    hands.click("Make the link")
    link = office.get_by_label("The link").first.input_value()
    office.screenshot(path=tmp_path / "link.png")

    with migrated_site(tmp_path / "laptop") as laptop:
        desk = new_page()
        desk.goto(laptop.welcome_link)
        desk.get_by_label("Club name").fill("Kitchen")
        desk.get_by_label("Your user name").fill("owner")
        desk.get_by_label("Password").fill("a-long-password")
        hands = Hands(desk)
        hands.click("Create the club")
        desk.get_by_role("navigation", name="Club").get_by_role("link", name="Import").click()
        hands.click("Other sites", "link")
        hands.fill("The link", link)
        hands.click("Bring the event here")
        hands.click("Winter Open is here, ready to run.", "link")
        hands.click("Publish and start round 1")
        expect(desk.get_by_text("The web is up to date.")).to_be_visible()

        phone = new_page(PHONE)
        phone.goto(site.url + cards["Ada Quill"])
        phone.locator("input[name=score0]").fill("412")
        phone.locator("input[name=score1]").fill("388")
        phone.locator("input[name=score1]").press("Enter")
        expect(phone.get_by_text("Your opponent or the desk will confirm it.")).to_be_visible()
        expect(phone.get_by_text("From the venue, as of")).to_be_visible()
        assert fits_the_screen(phone)
        phone.screenshot(path=tmp_path / "phone.png")
        phone.goto(site.url + cards["Cleo Vane"])
        phone.get_by_role("button", name="Yes, confirm").tap()
        expect(phone.get_by_text("The result is in:")).to_be_visible()
        enter(desk, "2\t400\t300\n", "wins by")
        desk.screenshot(path=tmp_path / "desk.png")

        desk.get_by_role("button", name="Finish").first.click()
        hands.click("Settings", "link")
        hands.click("At the venue", "link")
        desk.get_by_label("I have done here").check()
        desk.screenshot(path=tmp_path / "hand-back.png")
        hands.click("Hand the event back")
        expect(desk.get_by_text("The event's home has it again.")).to_be_visible()
    assert sorted(site.query("select score from games_seat")) == [(300,), (388,), (400,), (412,)]
    assert site.query("select count(*) from ratings_periodgame") == [(2,)]
