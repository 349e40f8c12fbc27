from playwright.sync_api import expect

from tests.tournaments.formats.samples import TOU


def test_a_director_repairs_imports_exports_and_undoes_a_file(director_page):
    page = director_page

    def send(name, text):
        page.get_by_role("link", name="Import", exact=True).click()
        page.get_by_label("Drop files here").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        )
        page.get_by_role("button", name="Read the files").click()

    send("short.tou", TOU[:-25])
    expect(page.get_by_role("alert")).to_contain_text("short.tou: Line 6")
    page.get_by_text("Discard…").click()
    page.get_by_role("button", name="Discard").click()
    page.get_by_label("Or paste players").fill("Name\tRating\nAda Quil\t1712")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("New members: 1.")).to_be_visible()

    send("open.tou", TOU.replace("377   1", "377   3"))
    expect(page.get_by_text("Line 5: Ben Marrow met Ada Quill in round 1")).to_be_visible()
    page.get_by_label("Make the repairs listed").check()
    page.get_by_role("button", name="Read it this way").click()
    page.get_by_label("Ada Quil", exact=True).check()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("New members: 2.")).to_be_visible()
    imported = page.url

    page.get_by_role("link", name="Lantern Open").click()
    page.get_by_role("link", name="Standings", exact=True).click()
    page.get_by_role("link", name="Ratings file and exports").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="WESPA .TOU").click()
    assert "Ada Quil             2412  +2" in download.value.path().read_text()
    page.goto(imported)
    page.get_by_text("Undo…").click()
    expect(page.get_by_text("To be deleted: tournaments, 1; new members, 2.")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Nothing of this import is kept.")).to_be_visible()
