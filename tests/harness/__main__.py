"""`python3 run.py test`: the tests in four parts, side by side."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack

from tests.harness.services import Missing, Postgres

NO_TESTS_CHOSEN = 5
QUICK = ["-n", "auto", "--ignore=tests/browser", "-m", "not (site or once or once_on_postgres or postgres or slow)"]
BESIDE = {"browser": "In the browser", "postgres": "On PostgreSQL", "sites": "With real servers"}


def run_parts(pytest, postgres):
    """The part on SQLite shows its progress. The others' output follows it."""
    databases = {"browser": "", "postgres": postgres.new_database(), "sites": postgres.new_database()}
    with ExitStack() as stack:
        running = {}
        for part in BESIDE:
            output = stack.enter_context(tempfile.TemporaryFile("w+"))
            command = [*pytest, f"--part={part}", "-p", "no:cacheprovider"]
            environment = {**os.environ, "TILEHALL_TEST_DATABASE_URL": databases[part]}
            process = subprocess.Popen(command, env=environment, stdout=output, stderr=subprocess.STDOUT)
            running[part] = stack.enter_context(process), output
        print("On SQLite:", flush=True)
        statuses = {subprocess.call([*pytest, "--part=sqlite"])}
        for part, (process, output) in running.items():
            statuses.add(process.wait())
            output.seek(0)
            print(f"\n{BESIDE[part]}:\n{output.read()}", end="", flush=True)
    return max(statuses - {NO_TESTS_CHOSEN}, key=abs, default=NO_TESTS_CHOSEN)


def main():
    if "--quick" in sys.argv:
        return subprocess.call([sys.executable, "-m", "pytest", "-q", *QUICK, *(set(sys.argv[1:]) - {"--quick"})])
    pytest = [sys.executable, "-m", "pytest", "-q", "--durations=10", *sys.argv[1:]]
    try:
        # The fault trials start servers of their own, which do wait for the disk.
        postgres = Postgres("-c fsync=off -c jit=off")
    except Missing as missing:
        print(f"Skipped: the run on PostgreSQL, because {missing}.", flush=True)
        return subprocess.call(pytest) or int("--no-skips" in sys.argv)
    with postgres:
        return run_parts(pytest, postgres)


sys.exit(main())
