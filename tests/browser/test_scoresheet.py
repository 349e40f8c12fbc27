from playwright.sync_api import expect

from tests.harness.browser import PHONE, VENUE_HOST, fits_the_screen

# The whole bag, in plays that are legal but no words: bingos down from a row along the middle.
PLAYS = [
    *("8A AAAAAAA", "8I AEEEEEE", "A1 EEEEEEI", "C1 IIIIIII", "E1 IOOOOOO", "G1 OONNNNN", "I1 NRRRRRR"),
    *("K1 TTTTTTL", "M1 LLLSSSS", "A9 UUUUDDD", "C9 DGGGBBC", "E9 CMMPPFF", "G9 HHVVWWY"),
]
LEAVE_RUNNING = """minutes => localStorage.setItem(`tilehall-clock-${document.body.dataset.game}`,
    JSON.stringify({used: [0, 0], running: 1, since: Date.now() - minutes * 60000, charged: []}))"""


def save(page, move):
    page.locator("#move").fill(move)
    page.keyboard.press("Enter")
    expect(page.locator("#move")).to_have_value("")
    expect(page.locator("#move")).to_be_editable()


def test_a_whole_game_on_a_phone(site, director_page, new_page):
    desk = director_page
    site.create_director()
    for name in ("Ada", "Ben"):
        site.api("POST", "clubs/lantern/players/", {"name": name})
    desk.get_by_role("link", name="Record a game").click()
    desk.get_by_label("Player 1").select_option(label="Ada")
    desk.get_by_label("Player 2").select_option(label="Ben")
    desk.get_by_label("Rules").select_option("wespa")
    desk.get_by_role("button", name="Start the game").click()
    link = desk.locator("#sheet-link").get_attribute("href")
    desk.get_by_role("link", name="Public page").last.click()

    page = new_page(PHONE)
    page.clock.install()
    page.goto(link.replace("127.0.0.1", VENUE_HOST))
    totals = page.locator(".seats dd")
    page.get_by_role("button", name="Start the clock").tap()
    page.clock.fast_forward("26:05")
    page.reload()
    expect(page.locator("[data-side='0']")).to_contain_text("−20")

    # Tap a square, type, and mark a blank.
    page.locator("[data-square=H8]").tap()
    page.locator("[data-square=H8]").tap()
    page.keyboard.type("ax")
    expect(page.locator("#preview p")).to_have_text("AX 18")
    page.get_by_role("button", name="Blank: X").tap()
    expect(page.locator("#preview p")).to_have_text("Ax 2")
    page.get_by_role("button", name="Save").first.tap()
    expect(totals).to_have_text(["2", "0"])
    expect(page.locator("[data-side='1']")).to_have_attribute("aria-pressed", "true")

    # Removing the move on its own page hands the clock back.
    page.locator(".turns a").tap()
    page.get_by_role("button", name="Remove it").tap()
    page.get_by_role("dialog").get_by_role("button", name="Remove it").tap()
    expect(page.locator("[data-side='0']")).to_have_attribute("aria-pressed", "true")
    save(page, "H8 A?x")

    # A letter on a taken square is queried, and saving again plays through the old tile.
    page.locator("#move").fill("8G BD")
    page.keyboard.press("Enter")
    expect(page.locator("#told")).to_have_text("H8 already holds A, not D. Save again to play BAD.")
    page.keyboard.press("Enter")
    expect(totals).to_have_text(["2", "6"])
    page.get_by_role("button", name="Undo").tap()
    expect(totals).to_have_text(["2", "0"])

    # A phony comes off, an undo puts it back, and it comes off again.
    save(page, "9г Q")
    for _ in range(2):
        if page.get_by_role("link", name="Challenged off").count():
            page.get_by_role("button", name="Undo").tap()
            expect(totals).to_have_text(["2", "20"])
        page.locator("#challenge summary").tap()
        page.get_by_role("button", name="The play comes off").tap()
        expect(totals).to_have_text(["2", "0"])

    # A move typed with no connection arrives once, later.
    page.context.set_offline(True)
    page.locator("#move").fill(PLAYS[0])
    page.keyboard.press("Enter")
    expect(page.locator("#told")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(totals).to_have_text(["79", "0"])
    expect(desk.locator(".seats dd")).to_have_text(["79", "0"])
    page.locator("#challenge summary").tap()
    page.get_by_role("button", name="The play stands").tap()
    expect(totals).to_have_text(["84", "0"])

    for move in PLAYS[1:]:
        save(page, move)
    assert fits_the_screen(page)
    expect(page.locator("#prompt")).to_contain_text("Bag: 0")
    expect(page.get_by_text("The result is recorded")).to_be_visible()
    rows = page.locator(".turns tbody tr")
    expect(rows.nth(0)).to_contain_text("Overtime")
    expect(rows.nth(0)).to_contain_text("20")
    expect(rows.nth(1)).to_contain_text("Went out JKQXYZ?")
    expect(rows.nth(1)).to_contain_text("+90")

    # A clock that was left running elsewhere asks, whether it shows a penalty or a loss, and changes nothing.
    final = totals.all_text_contents()
    for minutes, offer in ((28, "Charge the overtime: Ben"), (180, "Record the loss on time: Ben")):
        page.evaluate(LEAVE_RUNNING, minutes)
        page.reload()
        expect(page.get_by_role("button", name=offer)).to_be_visible()
    page.get_by_role("button", name="Do not charge it").tap()
    expect(page.locator("#clock-question")).to_be_hidden()
    expect(totals).to_have_text(final)

    expect(desk.locator(".seats dd")).to_have_text(final)
    expect(desk.locator(".board .tile")).to_have_count(93)
    desk.get_by_role("link", name="The start").click()
    expect(desk.locator(".board .tile")).to_have_count(0)
    desk.keyboard.press("ArrowRight")
    expect(desk.locator(".board .tile")).to_have_count(2)

    desk.goto(f"{site.url}/admin/clubs/lantern/rules/copy/sozcuk/")
    desk.get_by_label("Name", exact=True).fill("Our Sözcük")
    desk.get_by_label("+30").check()
    desk.locator("[data-square=J8]").click()
    desk.get_by_role("button", name="Save").click()
    desk.get_by_role("link", name="Edit").click()
    expect(desk.locator(".board .plus")).to_have_count(2)
