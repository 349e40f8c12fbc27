"""A real `tilehall serve`, in its own processes and data folder."""

import http.client
import json
import os
import re
import sqlite3
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import closing, suppress
from pathlib import Path

import psycopg

from tests.harness.services import PATIENCE_SECONDS, free_port, kill_family, wait_until

ROOT = Path(__file__).resolve().parents[2]
INHERITED = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_SETTINGS_MODULE")


class Listening(http.client.HTTPConnection):
    def request(self, *arguments, **options):
        """A body that is too large is refused before it has all been sent. As curl does, read that answer."""
        with suppress(BrokenPipeError, ConnectionResetError):
            super().request(*arguments, **options)


class ListeningHandler(urllib.request.HTTPHandler):
    def http_open(self, request):
        return self.do_open(Listening, request)


class Site:
    def __init__(self, folder, *options, command=(sys.executable, ROOT / "manage.py"), **environment):
        self.folder, self.options, self.command = Path(folder), options, list(command)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        outer = {name: value for name, value in os.environ.items() if name not in INHERITED}
        own = {"TILEHALL_DATA": str(self.folder / "data"), "TILEHALL_KEEP_AWAKE": "0"}
        self.environment = outer | own | environment
        self.token, self.processes = None, []

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *error):
        self.stop()

    def spawn(self, name, *command, cwd=None):
        with (self.folder / f"{name}.log").open("w") as log:
            process = subprocess.Popen(command, env=self.environment, cwd=cwd or self.folder, stdout=log, stderr=log)
        self.processes.append(process)
        return process

    def printed(self, name="serve"):
        return (self.folder / f"{name}.log").read_text()

    def serve_command(self):
        return [*self.command, "serve", "--port", str(self.port), *self.options]

    def start(self):
        self.server = self.spawn("serve", *self.serve_command())
        wait_until(lambda: "Ctrl+C" in self.printed() or self.server.poll() is not None, "the site")
        assert self.server.poll() is None, self.printed()

    def start_worker(self, *options):
        celery = [sys.executable, "-m", "celery", "-A", "tilehall.celery"]
        worker = self.spawn("worker", *celery, "worker", "--concurrency=1", "--loglevel=INFO", *options, cwd=ROOT)
        wait_until(lambda: " ready." in self.printed("worker"), "the worker")
        return worker

    def stop(self):
        for process in self.processes:
            process.terminate()
        while self.processes:
            process = self.processes.pop()
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                kill_family(process)

    @property
    def welcome_link(self):
        return re.search(r"http://\S+/welcome/\S+", self.printed())[0]

    def run(self, *arguments):
        command = [*self.command, *arguments]
        return subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )

    def query(self, sql):
        url, data = self.environment.get("DATABASE_URL"), Path(self.environment["TILEHALL_DATA"])
        with closing(psycopg.connect(url) if url else sqlite3.connect(data / "tilehall.sqlite3")) as database:
            return database.execute(sql).fetchall()

    def create_director(self, username="director", club="lantern"):
        done = self.run("createdirector", username, "--club", club, "--no-input")
        assert done.returncode == 0, done.stderr
        self.token = done.stdout.splitlines()[-1]
        return self.token

    def fetch(self, path, method="GET", body=None, language="en"):
        """Return the status and the text."""
        headers = {"Content-Type": "application/json", "Accept-Language": language} | (
            {"Authorization": f"Token {self.token}"} if self.token else {}
        )
        data = None if method == "GET" else json.dumps(body or {}).encode()
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), ListeningHandler)
        try:
            reply = opener.open(request, timeout=PATIENCE_SECONDS)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.status, reply.read().decode()

    def api(self, method, route, body=None):
        status, text = self.fetch(f"/api/v1/{route}", method, body)
        assert status < 300, f"{method} {route}: {status} {text}"
        return json.loads(text)

    def finish_job(self, route, body=None):
        job = self.api("POST", route, body)["job"]
        wait_until(lambda: self.api("GET", f"jobs/{job}/")["state"] in ("done", "failed"), route)
        assert self.api("GET", f"jobs/{job}/")["state"] == "done"
