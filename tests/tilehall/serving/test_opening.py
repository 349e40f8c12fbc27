"""A real site, as a volunteer starts, opens and stops it."""

import re
import shutil
import signal
import socket
import subprocess
import sys
import urllib.request

import pytest

from tests.harness.services import wait_until
from tests.harness.site import ROOT

pytestmark = [pytest.mark.site, pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's loopback")]


def answers_on_every_network(site):
    """All of 127.x is this computer, but only a site that listens on every network answers at this address."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.2", site.port)) == 0


def test_a_second_start_opens_the_running_site_and_ctrl_c_ends_both_servers(tmp_path, migrated_site):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o700)
    with migrated_site(tmp_path, BROWSER=str(browser)) as site:
        assert not opened.exists()
        assert site.run("serve", "--open").returncode == 0
        assert opened.read_text().split() == [site.welcome_link]
        site.create_director()
        site.run("serve", "--open")
        link = opened.read_text().split()[-1]
        visitor = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
        assert re.search(r"/admin/login/", visitor.open(link).url)
        assert "New password" in visitor.open(f"{site.url}/forgotten/").read().decode()

        assert not answers_on_every_network(site)
        (tmp_path / "data/phones-let-in").touch()
        wait_until(lambda: answers_on_every_network(site), "the phones' server")
        site.server.send_signal(signal.SIGINT)
        assert site.server.wait(30) == 0
        assert not answers_on_every_network(site)


def test_with_no_python_the_launcher_says_what_to_get(tmp_path):
    launcher = shutil.copy(ROOT / "Start Tilehall.sh", tmp_path)
    done = subprocess.run(
        [launcher], env={"PATH": str(tmp_path)}, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "Tilehall needs Python 3.11 or newer, which is free.")
