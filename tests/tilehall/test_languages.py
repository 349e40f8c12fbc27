import ast
import gettext
import re
import shutil
from datetime import date

import polib
import pytest
from django.template import Context, Template
from django.utils import translation

from tests.harness.site import ROOT
from tilehall import catalogues
from web.sorting import by_name

ORDERS = {
    "en": "Çam, Cem, Émile, Eve, Işık, Ivy, Öz, Ozan, Zed, Ёлкин, Емельян, Иян, Йен",
    "tr": "Cem, Cuma, Çam, Dağ, Daha, Hız, Işık, Iyaz, İlk, Ozan, Öcal, Suna, Şen, Uz, Ünal, Ёлкин",
    "ru": "Егоров, Ёлкин, Емельян, Жуков, Иян, Йен, Ким, Ash, Zed",
    "vi": "An, Ánh, Ay, Ăn, Ân, Dung, Đào, Em, Ên, Ma, Mà, Mả, Mã, Má, Mạ, Oy, Ôn, Ơn, Uy, Ưng",
}


@pytest.mark.parametrize("language", ORDERS)
def test_names_follow_the_readers_alphabet(language):
    expected = ORDERS[language].split(", ")
    with translation.override(language):
        keys = [by_name(name) for name in expected]
    assert keys == sorted(set(keys))


@pytest.mark.parametrize(
    ("language", "shown"), [("en", "5 Mar 2026"), ("ru", "05.03.2026"), ("tr", "5 Mar 2026"), ("vi", "05/03/2026")]
)
def test_dates_take_the_languages_form(language, shown):
    with translation.override(language):
        assert Template("{{ day|date }}").render(Context({"day": date(2026, 3, 5)})) == shown


def test_no_template_fixes_the_order_of_a_date():
    text = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    formats = set(re.findall(r"""\|date:["']([^"']+)""", text))
    assert {kind for kind in formats if not kind.endswith("_FORMAT")} <= {"D", "l", "H:i", "H:i:s", "Y-m-d", "e"}


def test_a_sentence_inside_an_f_string_is_in_the_catalogues():
    """xgettext does not look inside one, so such a sentence would stay in English unnoticed."""
    known = {entry.msgid for entry in polib.pofile(ROOT / "tilehall/locale/ru/LC_MESSAGES/django.po")}
    files = [file for init in ROOT.glob("*/__init__.py") for file in init.parent.rglob("*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    inside = (inner for node in nodes if isinstance(node, ast.JoinedStr) for inner in ast.walk(node))
    calls = [call for call in inside if isinstance(call, ast.Call) and ast.unparse(call.func) == "_"]
    assert {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)} - known == set()


def test_the_switcher_needs_no_account_and_returns_to_the_page(db, client):
    [link] = re.findall(r'href="(/language/tr/[^"]+)"', client.get("/players/?search=a+b").text)
    assert client.get(link).url == "/players/?search=a+b"
    assert '<html lang="tr"' in client.get("/").text
    assert client.get("/language/vi/?next=//example.org/").url == "/"
    assert client.get("/language/xx/").status_code == 404


@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed")
def test_faulty_translations_are_found_and_a_catalogue_is_compiled(tmp_path):
    path = tmp_path / "ru/LC_MESSAGES/django.po"
    path.parent.mkdir(parents=True)
    catalogue = polib.POFile()
    catalogue.metadata = polib.pofile(str(ROOT / "tilehall/locale/ru/LC_MESSAGES/django.po")).metadata
    games = dict(enumerate(["%(n)d партия", "%(n)d партии", "%(n)d партий"]))
    catalogue += [
        polib.POEntry(msgid="%(n)d game", msgid_plural="%(n)d games", msgstr_plural=games),
        polib.POEntry(msgid="Hi %(name)s", msgstr="Привет, %(имя)s"),
        polib.POEntry(msgid="New"),
        polib.POEntry(msgid="Save", msgstr="Сохранить", flags=["fuzzy"]),
    ]
    catalogue.save(str(path))
    assert list(catalogues.faults(path)) == [
        "placeholders differ: 'Hi %(name)s'",
        "untranslated: 'New'",
        "fuzzy: 'Save'",
    ]

    catalogues.compile_changed(tmp_path)
    russian = gettext.translation("django", tmp_path, ["ru"])
    said = [russian.ngettext("%(n)d game", "", n) % {"n": n} for n in (21, 3, 11)]
    assert said == ["21 партия", "3 партии", "11 партий"]
