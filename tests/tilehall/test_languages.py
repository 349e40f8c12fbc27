import gettext
import re
import shutil
from datetime import date

import polib
import pytest
from django.template import Context, Template
from django.utils import translation

from clubs.sorting import by_name
from tests.harness.site import ROOT
from tilehall import catalogues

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
    assert {each for each in formats if not each.endswith("_FORMAT")} <= {"D", "l", "H:i", "H:i:s", "Y-m-d", "e"}


def test_the_switcher_needs_no_account_and_returns_to_the_page(db, client):
    [link] = re.findall(r'href="(/language/tr/[^"]+)"', client.get("/players/?search=a+b").text)
    assert client.get(link).url == "/players/?search=a+b"
    assert '<html lang="tr"' in client.get("/").text
    assert client.get("/language/vi/?next=//example.org/").url == "/"
    assert client.get("/language/xx/").status_code == 404


@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed")
def test_catalogues_are_updated_checked_and_compiled(tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/__init__.py").write_text('_("Hi %(name)s"); ngettext("%(n)d game", "%(n)d games", n); _("Old")')
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/page.html").write_text('{% translate "Save" %}')
    path = tmp_path / "ru/LC_MESSAGES/django.po"
    path.parent.mkdir(parents=True)
    path.write_bytes((ROOT / "tilehall/locale/ru/LC_MESSAGES/django.po").read_bytes().split(b"\n\n")[0])
    strings = catalogues.extract(tmp_path)
    catalogues.update(path, strings)
    assert [fault.split(":")[0] for fault in catalogues.faults(path, strings)] == ["untranslated"] * 4

    catalogue = polib.pofile(str(path))
    games, hello, old, save = catalogue
    games.msgstr_plural = dict(enumerate(["%(n)d партия", "%(n)d партии", "%(n)d партий"]))
    hello.msgstr, old.msgstr, save.msgstr, save.flags = "Привет, %(nam)s", "Старое", "Сохранить", ["fuzzy"]
    catalogue.save()
    strings = [each for each in strings if each.msgid != "Old"]
    assert list(catalogues.faults(path, strings)) == [
        "placeholders differ: 'Hi %(name)s'",
        "fuzzy: 'Save'",
        "stale: 'Old'",
    ]

    catalogues.update(path, strings)
    written = path.read_text()
    catalogues.update(path, strings)
    assert path.read_text() == written
    assert "Old" not in written
    assert "#:" not in written
    catalogues.compile_changed(tmp_path)
    russian = gettext.translation("django", tmp_path, ["ru"])
    said = [russian.ngettext("%(n)d game", "", n) % {"n": n} for n in (21, 3, 11)]
    assert said == ["21 партия", "3 партии", "11 партий"]
