"""A whole game typed up on a phone, and then its review."""

from playwright.sync_api import expect

from games.rules.ending import tally
from games.rules.game import TypedMove, replay
from games.rules.presets import CLASSIC
from tests.browser.hands import Hands, start_tournament
from tests.harness.browser import PHONE, fits_the_screen

# An invented game, made by playing the highest-scoring word of each rack.
MOVES = [
    "8E FLEW/FIDWLOE",
    "F6 CA.AMARI/CAAMRIA",
    "E11 KEPI/IDOEOPK",
    "15A HAZES/HEZGEAS",
    "D10 OOH/DOOHEEI",
    "G7 G.Y/GEULYIL",
    "G12 OGEE/DEEIOGT",
    "I8 sULLIED/EULILD?",
    "C4 MEDIANT/DITEAMN",
    "D1 JANE/TNWAEIJ",
    "2B GL.NCErS/NLGCES?",
    "C13 WI./TWINITB",
    "H1 F.OND/DTDVONF",
    "14A OB./TNITBOU",
    "8A OV./TDVOEOO",
    "J9 TAINT/TNITURA",
    "K7 TRADE/TDEOORA",
    "L9 SYRUP/URRSYPV",
    "K4 OUT...../OORTUIB",
    "L2 VEX/RVXEQSI",
    "M3 ROBIN/ORIBNIA",
    "8M SUQ/RQSIETU",
    "M13 AIR/IAR",
]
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
    phone.get_by_role("link", name="The start").tap()
    phone.get_by_role("link", name="Next").tap()
    phone.locator("#review").get_by_role("link", name="OLDWIFE").first.tap()
    expect(phone.locator("#board .tile")).to_have_count(7)
    assert fits_the_screen(phone)
    phone.screenshot(path=tmp_path / "review.png", full_page=True)
