import re
from uuid import uuid4

from django.urls import reverse

from tests.tilehall.routes import ACCESS
from tilehall.help import guide, manual
from tournaments.all_dialogs import DIALOGS
from web.terms import TERMS


def places():
    pages = manual.pages().values()
    return {page.name for page in pages} | {f"{page.name}#{part.anchor}" for page in pages for part in page.sections}


def test_help_has_every_page_of_the_manual_and_opens_with_the_first_night(client, db, settings):
    page = client.get("/help/").text
    assert re.findall(r"<h2>(Your first .*?)</h2>", page) == ["Your first club night", "Your first tournament"]
    assert set(re.findall(r'"/help/([\w-]+)/"', page)) == {file.stem for file in settings.DOCS_FOLDER.glob("*.md")}


def test_every_link_and_picture_in_the_manual_leads_somewhere(client, db):
    html = "".join(page.html for page in manual.pages().values())
    links = {name + anchor for name, anchor in re.findall(r'href="/help/([\w-]+)/(#[^"]*)?"', html)}
    assert links - places() == set()
    assert {client.get(picture).status_code for picture in re.findall(r'src="([^"]+)"', html)} == {200}


def test_the_guide_names_only_parts_routes_and_terms_that_exist():
    routes = ACCESS.keys() | {f"admin:dialog:{slug}" for slug in DIALOGS}
    assert guide.PARTS.keys() - places() == set()
    assert (guide.PART_OF.keys() | guide.TERMS_ON.keys()) - routes == set()
    assert set(" ".join(guide.TERMS_ON.values()).split()) == TERMS.keys()


def test_a_page_links_to_its_part(director, club, browse_as):
    page = browse_as(director).get(reverse("admin:duplicates", args=[club.slug]))
    assert 'href="/help/clubs/#duplicates"' in page.text


def test_a_page_that_is_not_found_explains_no_terms(client, db):
    page = client.get(reverse("tournaments:pairings", args=[uuid4()]))
    assert (page.status_code, "What the words mean" in page.text) == (404, False)


def test_search_finds_the_section():
    assert ("laptop", "let-phones-in") in [(page.name, part.anchor) for page, part in manual.search("FIREWALL hotspot")]
