"""`python3 run.py test`: the tests on SQLite, and beside that the database tests again on PostgreSQL."""

import os
import subprocess
import sys
import tempfile

from tests.harness.services import Missing, Postgres

NO_TESTS_CHOSEN = 5
QUICK = ["-n", "auto", "--ignore=tests/browser", "-m", "not (site or once or once_on_postgres or postgres or slow)"]


def main():
    if "--quick" in sys.argv:
        return subprocess.call([sys.executable, "-m", "pytest", "-q", *QUICK, *(set(sys.argv[1:]) - {"--quick"})])
    pytest = [sys.executable, "-m", "pytest", "-q", "--durations=5", *sys.argv[1:]]
    try:
        postgres = Postgres()
    except Missing as missing:
        print(f"Skipped: the run on PostgreSQL, because {missing}.", flush=True)
        return subprocess.call(pytest) or int("--no-skips" in sys.argv)
    with postgres, tempfile.TemporaryFile("w+") as output:
        environment = {**os.environ, "TILEHALL_TEST_DATABASE_URL": postgres.new_database()}
        second = [*pytest, "--second-pass", "-p", "no:cacheprovider"]
        with subprocess.Popen(second, env=environment, stdout=output, stderr=subprocess.STDOUT) as beside:
            print("On SQLite, and in the browser:", flush=True)
            status = subprocess.call([*pytest, "--first-pass"])
        output.seek(0)
        print(f"\nOn PostgreSQL, and with real servers:\n{output.read()}", end="", flush=True)
    statuses = {status, beside.returncode}
    return max(statuses - {NO_TESTS_CHOSEN}, key=abs, default=NO_TESTS_CHOSEN)


sys.exit(main())
