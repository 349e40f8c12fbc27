"""run.py, in a scratch folder with nothing to install."""

import shutil
import subprocess
import sys

import pytest

from tests.harness.site import ROOT

pytestmark = [pytest.mark.site, pytest.mark.skipif(sys.platform == "win32", reason="It breaks a Unix environment")]
REBUILT = "Making a virtual environment"


def start(folder):
    done = subprocess.run([sys.executable, folder / "run.py"], capture_output=True, text=True, timeout=300)
    assert done.stdout.endswith("served\n"), done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def first_start(tmp_path_factory):
    folder = tmp_path_factory.mktemp("started")
    shutil.copy(ROOT / "run.py", folder)
    (folder / "requirements.txt").touch()
    (folder / "manage.py").write_text("print('served')")
    start(folder)
    return folder


@pytest.fixture
def folder(first_start, tmp_path):
    return shutil.copytree(first_start, tmp_path / "copy", symlinks=True)


def test_an_environment_that_works_is_kept(folder):
    assert REBUILT not in start(folder)


def test_one_that_an_older_tilehall_made_is_kept(folder):
    (folder / ".venv/made").write_text("")
    assert REBUILT not in start(folder)


@pytest.mark.parametrize(
    "script", ["echo No Python at this path; exit 103", "echo 3.99 x86_64 .so"], ids=["gone", "new"]
)
def test_it_is_made_again_when_its_python_has_changed(folder, script):
    python = folder / ".venv/bin/python"
    python.unlink()
    python.write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o755)
    assert REBUILT in start(folder)
