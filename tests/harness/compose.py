"""The services of docker/compose.yaml, run natively by its own commands, on loopback."""

import os
import re
import secrets
import shlex
import subprocess
import sys
from pathlib import Path

import yaml

from tests.harness.services import wait_until
from tests.harness.site import ROOT, Site

FILE = ROOT / "docker/compose.yaml"
WORKERS = ("urgent-worker", "worker", "beat")
PROGRAMS = {
    "tilehall": [sys.executable, ROOT / "manage.py"],
    "celery": [sys.executable, "-m", "celery"],
    "python": [sys.executable],
}


def services(variables):
    def fill(found):
        name, sign, default = found.groups()
        return variables[name] if sign == "?" else variables.get(name, default)

    return yaml.safe_load(re.sub(r"\$\{(\w+):([-?])(.*?)}", fill, FILE.read_text()))["services"]


class ComposeSite(Site):
    """Only addresses and ports differ from the file."""

    def __init__(self, folder, postgres, redis, **variables):
        self.postgres, self.redis = postgres, redis
        self.services = services({"SECRET_KEY": secrets.token_hex(32), "POSTGRES_PASSWORD": "unused", **variables})
        environment = {name: value or "" for name, value in self.services["web"]["environment"].items()}
        environment |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "PYTHONPATH": str(ROOT)}
        super().__init__(folder, **environment)
        self.running = {}

    def native(self, command):
        program, *words = shlex.split(command) if isinstance(command, str) else command
        ours = {"0.0.0.0": "127.0.0.1", "8000": self.port, "5432": self.postgres.port, "6379": self.redis.port}
        pattern = "|".join(map(re.escape, ours))
        return [*PROGRAMS.get(program, [program]), *(re.sub(pattern, lambda at: str(ours[at[0]]), w) for w in words)]

    def serve_command(self):
        return self.native(self.services["web"]["command"])

    def __enter__(self):
        super().__enter__()
        for name in WORKERS:
            self.start_service(name)
        return self

    def start_service(self, name):
        self.running[name] = self.spawn(name, *self.native(self.services[name]["command"]))

    def is_healthy(self, name):
        _cmd, *command = self.services[name]["healthcheck"]["test"]
        path = f"{self.environment['PATH']}{os.pathsep}{Path(self.postgres.programs)}"
        environment = {**self.environment, "PATH": path, "no_proxy": "127.0.0.1"}
        return subprocess.run(self.native(command), env=environment, capture_output=True, timeout=60).returncode == 0

    def wait_until_healthy(self, name):
        wait_until(lambda: self.is_healthy(name), f"{name} to be healthy")
