import argparse
import tempfile
from pathlib import Path

from tests.faults.lending import LendingTrial
from tests.faults.letters import Letters
from tests.faults.trials import LaptopTrial, ServerTrial
from tests.harness.compose import ComposeSite
from tests.harness.mail import MailServer
from tests.harness.services import Postgres, Redis
from tests.harness.site import Site

parser = argparse.ArgumentParser(prog="python -m tests.faults")
parser.add_argument("--server", type=int, default=64, help="faults on the server set-up")
parser.add_argument("--laptop", type=int, default=40, help="faults on the laptop set-up")
parser.add_argument("--lending", type=int, default=108, help="faults between a laptop and the home of its events")
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()
folder = Path(tempfile.mkdtemp(prefix="tilehall-faults-"))
print(f"The logs are in {folder}", flush=True)

if options.server:
    with MailServer() as mail, Postgres() as postgres, Redis() as redis:
        letters = Letters(mail)
        with ComposeSite(folder / "server", postgres, redis, **letters.environment) as site:
            print("Server:", ServerTrial(site, options.seed, letters).run(options.server), flush=True)
if options.laptop:
    with MailServer() as mail:
        letters = Letters(mail)
        with Site(folder / "laptop", **letters.environment) as site:
            print("Laptop:", LaptopTrial(site, options.seed, letters).run(options.laptop), flush=True)
if options.lending:
    with MailServer() as mail, Postgres() as postgres:
        letters = Letters(mail)
        home = Site(folder / "home", DATABASE_URL=postgres.new_database(), **letters.environment)
        with home, Site(folder / "venue") as laptop:
            print("Lending:", LendingTrial(laptop, home, options.seed, letters).run(options.lending), flush=True)
