import pytest

from tests.conftest import skipping_if_missing
from tests.harness.browser import DESKTOP, chromium, open_page


# Not for the whole run: Django refuses database calls while Playwright's event loop is alive.
@pytest.fixture(scope="module")
def browser():
    with skipping_if_missing(chromium) as launched:
        yield launched


@pytest.fixture
def new_page(browser):
    faults, pages = [], []

    def make(device=DESKTOP, **options):
        pages.append(open_page(browser, faults, **device, **options))
        return pages[-1]

    yield make
    for page in pages:
        page.context.close()
    assert faults == []


@pytest.fixture
def site(browser, migrated_site, tmp_path):
    with migrated_site(tmp_path) as started:
        yield started


@pytest.fixture
def director_page(site, new_page):
    """Signed in as the director of a new club, whose slug is `lantern`."""
    page = new_page()
    page.goto(site.welcome_link)
    page.get_by_label("Club name").fill("Lantern")
    page.get_by_label("Your user name").fill("director")
    page.get_by_label("Password").fill("a-long-password")
    page.get_by_role("button", name="Create the club").click()
    page.wait_for_url("**/admin/clubs/lantern/")
    return page
