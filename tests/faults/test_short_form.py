"""Each kind of fault once."""

import pytest

from tests.conftest import skipping_if_missing
from tests.faults.lending import LendingTrial
from tests.faults.letters import Letters
from tests.faults.trials import LaptopTrial, ServerTrial
from tests.harness.compose import ComposeSite
from tests.harness.mail import MailServer
from tests.harness.services import Postgres
from tests.harness.site import Site

pytestmark = pytest.mark.site


def test_a_laptop_loses_nothing(tmp_path, migrated_site):
    with migrated_site(tmp_path) as site:
        assert LaptopTrial(site, seed=1).run(4)["503s"] >= 6


def test_the_compose_files_commands_come_up_healthy_and_lose_nothing(tmp_path, redis):
    with skipping_if_missing(Postgres) as postgres, ComposeSite(tmp_path, postgres, redis) as site:
        assert ServerTrial(site, seed=1).run(8)["results without Redis"] >= 10
        for name in site.services:
            site.wait_until_healthy(name)


def test_a_lent_event_loses_nothing(tmp_path, migrated_site, postgres):
    with (
        Site(tmp_path / "home", DATABASE_URL=postgres.new_database()) as home,
        migrated_site(tmp_path / "venue") as laptop,
    ):
        assert LendingTrial(laptop, home, seed=1).run(9)["faults"] == 9


def test_a_workers_letter_outlasts_the_tasks_that_run_meanwhile(tmp_path, postgres, redis):
    with MailServer() as mail:
        letters = Letters(mail)
        with ComposeSite(tmp_path, postgres, redis, **letters.environment) as site:
            site.create_director()
            for _letter in range(10):
                letters.write(site.api)
            assert letters.check() == {"letters": 10, "letters that came twice": 0}
            assert "Traceback" not in site.printed("worker")
