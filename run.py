#!/usr/bin/env python3
"""Start Tilehall from a checkout, with nothing but Python installed.

python3 run.py [--demo] [--host H] [--port P]    serve the site; --no-open leaves the browser closed
python3 run.py test [--quick] [--no-skips]       run the tests
"""

from __future__ import annotations  # So that an old Python gets as far as being told what to get.

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
import sysconfig
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SAY_KIND = (
    "import platform, sysconfig as s; print(s.get_python_version(), platform.machine(), s.get_config_var('EXT_SUFFIX'))"
)

INSTALLERS = {
    "win32": 'Get Python 3.13 from https://www.python.org/downloads/windows/ and choose "Windows installer (64-bit)".',
    "darwin": 'Get Python 3.13 from https://www.python.org/downloads/macos/ and choose the "macOS installer".',
}
ON_LINUX = "Install a 64-bit python3 and python3-venv, 3.11 or newer, with your system's software manager."


def why_unsuitable(version: tuple[int, ...], build: str, bits: int) -> str:
    if version < (3, 11):
        return f"Tilehall needs Python 3.11 or newer, and this is {version[0]}.{version[1]}."
    if build == "win-arm64":
        return "Tilehall cannot use the ARM64 build of Python. The ordinary 64-bit one runs on this computer too."
    if bits < 64:
        return "Tilehall needs a 64-bit Python, and this one is 32-bit."
    return ""


def kind_of(python: Path | str) -> str:
    """The version and build of a Python, on which installed packages depend. Empty if it does not run."""
    try:
        asked = subprocess.run([str(python), "-I", "-c", SAY_KIND], capture_output=True, text=True, errors="replace")
    except OSError:
        return ""
    return "" if asked.returncode else asked.stdout.strip()


def is_made_for(kind: str) -> bool:
    made = VENV / "made"
    if not (kind and made.exists()):
        return False
    if noted := made.read_text():
        return noted == kind
    # Tilehall 0.2.0 noted nothing, but Python itself notes the version.
    return f"= {kind.split()[0]}." in (VENV / "pyvenv.cfg").read_text("utf-8", "replace")


def make_environment() -> None:
    """One that works is kept even if another Python starts Tilehall, since making a new one needs the internet."""
    kind = kind_of(PYTHON)
    if is_made_for(kind) and (is_installed("requirements.txt") or kind == kind_of(sys.executable)):
        return
    if VENV.is_symlink():
        VENV.unlink()  # Clearing it would empty a folder that is not Tilehall's.
    print("Making a virtual environment in .venv ...", flush=True)
    # If this Python is the environment's own, clearing would delete it. Its base Python makes the new one.
    base = getattr(sys, "_base_executable", sys.executable)
    (VENV / "made").unlink(missing_ok=True)
    if subprocess.call([base, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    (VENV / "made").write_text(kind_of(PYTHON))


def digest_of(requirements: str) -> str:
    return hashlib.sha256((ROOT / requirements).read_bytes()).hexdigest()


def is_installed(requirements: str) -> bool:
    stamp = VENV / f"{requirements}.installed"
    return stamp.exists() and stamp.read_text() == digest_of(requirements)


def install(requirements: str) -> None:
    """Install a pinned list once; a stamp of its contents lets later starts work with no network."""
    if is_installed(requirements):
        return
    print(f"Installing {requirements}. This takes a few minutes, once ...", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check", "-r", str(ROOT / requirements)]
    # Compiling every module takes most of pip's time, and Python keeps those that it imports anyway.
    if subprocess.call(pip if sys.dont_write_bytecode else [*pip, "--no-compile"]):
        sys.exit(
            "The packages could not be installed. This step needs the internet; later starts do not.\n"
            "If you are online, this Python may be too new for them: install Python 3.13 as well.\n"
            "Do not uninstall any Python until Tilehall has started once, since it may hold an older Tilehall's data."
        )
    (VENV / f"{requirements}.installed").write_text(digest_of(requirements))


def hand_over(arguments: list[str]) -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # The same process, so that signals reach the server.
    # The server gets Ctrl+C too, and must be left to finish its last backup.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call(command))


def is_person_at_screen() -> bool:
    """A script has no terminal, and a server has no screen of its own."""
    has_screen = sys.platform in INSTALLERS or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return has_screen and sys.stdin.isatty() and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


def main() -> None:
    reason = why_unsuitable(sys.version_info[:2], sysconfig.get_platform(), sys.maxsize.bit_length() + 1)
    if reason:
        sys.exit(f"{reason}\n{INSTALLERS.get(sys.platform, ON_LINUX)}")
    # A second double click waits here while the first installs. SQLite is the standard library's portable lock.
    with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        make_environment()
        install("requirements.txt")
    if sys.argv[1:2] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        hand_over(["-m", "tests.harness", *sys.argv[2:]])
    else:
        hand_over([str(ROOT / "manage.py"), "serve", *(["--open"] if is_person_at_screen() else []), *sys.argv[1:]])


if __name__ == "__main__":
    main()
