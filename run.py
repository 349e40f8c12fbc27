#!/usr/bin/env python3
"""Start Tilehall from a checkout, with nothing but Python installed.

python3 run.py [--demo] [--host H] [--port P]    serve the site
python3 run.py test [--quick] [--no-skips]       run the tests
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def make_environment() -> None:
    made = VENV / "made"
    if made.exists() and PYTHON.exists():
        return
    print("Making a virtual environment in .venv ...", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    made.touch()


def install(requirements: str) -> None:
    """Install a pinned list once; a stamp of its contents lets later starts work with no network."""
    source, stamp = ROOT / requirements, VENV / f"{requirements}.installed"
    digest = hashlib.sha256(source.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing {requirements} ...", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check", "-r", str(source)]
    # Compiling every module takes most of pip's time, and Python keeps those that it imports anyway.
    if subprocess.call(pip if sys.dont_write_bytecode else [*pip, "--no-compile"]):
        sys.exit("The packages could not be installed. This step needs the internet; later starts do not.")
    stamp.write_text(digest)


def hand_over(arguments: list[str]) -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # The same process, so that signals reach the server.
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the message for older versions
        sys.exit("Tilehall needs Python 3.11 or newer.")
    make_environment()
    install("requirements.txt")
    if sys.argv[1:2] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        hand_over(["-m", "tests.harness", *sys.argv[2:]])
    else:
        hand_over([str(ROOT / "manage.py"), "serve", *sys.argv[1:]])


if __name__ == "__main__":
    main()
