"""A real site, as a volunteer starts, opens and stops it."""

import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import urllib.request

import pytest

from tests.harness.services import free_port, wait_until
from tests.harness.site import ROOT
from tilehall.serving.launcher import follow_switch

pytestmark = [pytest.mark.site, pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's loopback")]


def answers_phones(port):
    """All of 127.x is this computer, so this address stands in for the venue's network."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.2", port)) == 0


def test_the_phones_server_follows_the_switch():
    port, hosts, ending = free_port(), ["127.0.0.2"], threading.Event()
    watcher = threading.Thread(target=follow_switch, args=(lambda: hosts[-1], port, 1, ending))
    watcher.start()
    try:
        wait_until(lambda: answers_phones(port), "the phones' server")
        hosts.append(None)
        wait_until(lambda: not answers_phones(port), "the phones' server to end")
    finally:
        ending.set()
        watcher.join()


def test_a_second_start_opens_the_running_site_and_ctrl_c_ends_it(tmp_path, migrated_site):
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

        assert not answers_phones(site.port)
        site.server.send_signal(signal.SIGINT)
        assert site.server.wait(30) == 0


def test_with_no_python_the_launcher_says_what_to_get(tmp_path):
    launcher = shutil.copy(ROOT / "Start Tilehall.sh", tmp_path)
    done = subprocess.run(
        [launcher], env={"PATH": str(tmp_path)}, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "Tilehall needs Python 3.11 or newer, which is free.")
