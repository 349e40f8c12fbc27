"""axe-core on the main pages of the demo, at phone width, in light and dark."""

from axe_playwright_python.sync_playwright import Axe

from tests.harness.browser import PHONE, fits_the_screen
from tests.harness.site import Site

CLUB = "/clubs/lantern-street/"


def main_pages(page, site):
    def first(selector):
        return page.locator(selector).first.get_attribute("href").removeprefix(site.url)

    control = page.get_by_role("link", name="Club Championship").get_attribute("href")
    night, game = first("a[href^='/admin/nights/']"), first("a[href^='/admin/games/']")
    public = control.removeprefix("/admin")
    page.goto(site.url + control)
    result = first("a[href*='/results/']")
    page.goto(f"{site.url}{control}print/")
    page.get_by_role("button", name="Print scorecards with QR codes").click()
    phone = first("a.stub")
    page.goto(f"{site.url}{CLUB}ratings/")
    player = first("td a[href^='/players/']")
    page.goto(site.url + CLUB)
    entry_form = first("a[href$='/sign-up/']")
    coming = entry_form.removesuffix("sign-up/")
    page.goto(f"{site.url}/admin{CLUB}series/")
    series = first(f"main a[href^='/admin{CLUB}series/']:not([href$='series/'])")
    page.goto(f"{site.url}/associations/lantern-street/")
    return [
        *(first(f"a[href^='/{kind}/']") for kind in ("series", "lists")),
        *("/associations/lantern-street/", series, "/help/first-night/", coming, entry_form),
        *(f"/admin{coming}{page}" for page in ("sign-ups/", "entry-form/", "divisions/", "venue/")),
        *(f"/admin{CLUB}{page}" for page in ("association/", "association/officer/", "leagues/new/", "other-sites/")),
        *(f"/admin{CLUB}{page}" for page in ("", "players/", "tournaments/new/", "ratings/", "rules/")),
        *(
            control + page
            for page in (
                "",
                "check-in/",
                "players/",
                "plan/",
                "repairs/",
                "do/latecomers/",
                "prizes/",
                "print/",
                "log/",
            )
        ),
        *(public + page for page in ("", "standings/", "charts/", "prizes/", "room/")),
        *(CLUB + page for page in ("", "ratings/", "season/", "all-time/")),
        *(f"/admin{CLUB}seasons/", night.removeprefix("/admin") + "sheet/"),
        *(url.removeprefix(prefix) for url in (night, game) for prefix in ("", "/admin")),
        *("/", "/players/?search=ada", player, phone, result, "/admin/password_change/"),
    ]


def test_axe_finds_nothing_serious(browser, new_page, tmp_path):
    faults = []
    with Site(tmp_path, "--demo") as site:
        page = new_page(PHONE, bypass_csp=True)
        page.goto(site.welcome_link)
        for path in main_pages(page, site):
            page.emulate_media(color_scheme="light")
            assert page.goto(site.url + path).ok
            found = Axe().run(page).response["violations"]
            page.emulate_media(color_scheme="dark")
            found += page.evaluate("axe.run({runOnly: ['color-contrast'], resultTypes: ['violations']})")["violations"]
            serious = (violation for violation in found if violation["impact"] in ("serious", "critical"))
            faults += [f"{path}: {violation['id']} at {violation['nodes'][0]['html'][:120]}" for violation in serious]
            if not fits_the_screen(page):
                faults.append(f"{path}: wider than a phone")
    assert not faults, "\n".join(faults)
