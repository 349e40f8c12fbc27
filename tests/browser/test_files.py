import re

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
    page.get_by_role("radio", name=re.compile(r"^Ada Quil\b.*1712")).check()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("New members: 2.")).to_be_visible()
    imported = page.url

    page.get_by_role("link", name="Lantern Open").click()
    page.get_by_role("link", name="Standings", exact=True).click()
    page.get_by_role("link", name="Exports").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="WESPA .TOU").click()
    assert "Ada Quil             2412  +2" in download.value.path().read_text()
    page.goto(imported)
    page.get_by_text("Undo…").click()
    expect(page.get_by_text("To be deleted: tournaments, 1; new members, 2.")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Nothing of this import is kept.")).to_be_visible()


def test_a_table_in_a_fifth_language_is_imported_by_the_picker_alone(director_page, site):
    page, text = (
        director_page,
        "Kevätkisa\nPöytä;Voittaja;Häviäjä;Häviäjän pisteet;Voittajan pisteet\n1;Ada;Ben;350;400\n",
    )

    def send(text):
        page.goto(f"{site.url}/admin/clubs/lantern/import/")
        page.get_by_label("Drop files here").set_input_files(
            {"name": "kisa.csv", "mimeType": "text/csv", "buffer": text.encode()}
        )
        page.get_by_role("button", name="Read the files").click()

    send(f"{text}2;Cleo;Dee;300;380\n")
    expect(page.get_by_text("It is not plain what these columns mean.")).to_be_visible()
    expect(page.get_by_role("button", name="Import", exact=True)).to_have_count(0)
    expect(page.get_by_label("The rows are")).to_have_value("games")
    for column, meaning in {2: "Winner", 4: "Opponent's score", 5: "Their score"}.items():
        page.get_by_label(f"Column {column}").select_option(label=meaning)
    page.get_by_role("button", name="Use these columns").click()
    expect(page.get_by_role("row", name="Cleo 1 +80")).to_be_visible()
    expect(page.get_by_role("row", name="4 2 | Cleo | Dee | 300 | 380 Cleo 380 – Dee 300")).to_be_visible()
    page.get_by_label("The games that are listed here are right").check()
    page.get_by_label("Date", exact=True).fill("2026-03-14")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("New members: 4.")).to_be_visible()

    send(text.replace("400", "444"))
    expect(page.get_by_text("Read as you chose for this heading before.")).to_be_visible()
    expect(page.get_by_role("row", name="Ada 1 +94")).to_be_visible()


def test_a_pasted_list_shows_what_was_understood_as_it_is_typed(director_page, site):
    page = director_page
    page.goto(f"{site.url}/admin/clubs/lantern/tournaments/new/")
    page.get_by_label("Name", exact=True).fill("Cup")
    page.get_by_label("Players", exact=True).fill("Ada Quill,Red\nBen Marrow,Blue")
    expect(page.get_by_text("Understood: 2.")).to_be_visible()
    page.get_by_label("Column 2").select_option(label="Team")
    expect(page.get_by_role("group", name="Preview")).to_contain_text("Ada Quill Red")
    page.get_by_role("button", name="Create, and pair later").click()
    page.wait_for_url("**/players/")
    expect(page.get_by_text("Blue")).to_be_visible()


def test_a_question_about_a_pasted_line_is_answered_under_the_box(director_page, site):
    page = director_page
    page.goto(f"{site.url}/admin/clubs/lantern/tournaments/new/")
    page.get_by_label("Name", exact=True).fill("Cup")
    page.get_by_label("Players", exact=True).fill("Ada Quill 1712\nBen Marrow 1540\nCSW\nCleo Tansy")
    page.get_by_label("A player", exact=True).check()
    expect(page.get_by_text("Understood: 4.")).to_be_visible()
    page.get_by_label("Leave it out: CSW").check()
    expect(page.get_by_text("Understood: 3.")).to_be_visible()
    page.get_by_role("button", name="Create, and pair later").click()
    page.wait_for_url("**/players/")
    expect(page.get_by_text("CSW")).to_have_count(0)
