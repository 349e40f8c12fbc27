"""A private nginx that serves HTTPS on loopback, set up as the manual says."""

import shutil
import subprocess

import trustme

from tests.harness.services import Missing, free_port, is_listening, wait_until

SETTINGS = """
daemon off;
master_process off;
pid nginx.pid;
error_log error.log;
events {{}}
http {{
  access_log access.log;
  {temporary}
  server {{
    listen 127.0.0.1:{port} ssl;
    ssl_certificate site.pem;
    ssl_certificate_key site.pem;
    client_max_body_size {largest};
    location / {{
      proxy_pass {site};
      proxy_set_header Host $http_host;
      proxy_set_header X-Forwarded-Proto $scheme;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
    }}
  }}
}}
"""


class Proxy:
    def __init__(self, folder):
        self.program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        if not self.program:
            raise Missing("nginx is not installed")
        self.folder, self.port, self.process = folder, free_port(), None
        self.url, self.authority = f"https://127.0.0.1:{self.port}", folder / "authority.pem"
        (issuer := trustme.CA()).cert_pem.write_to_path(self.authority)
        issuer.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self, site, largest="30m"):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            SETTINGS.format(port=self.port, site=site, largest=largest, temporary=temporary)
        )
        self.process = subprocess.Popen([self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"])
        wait_until(lambda: is_listening(self.port) or self.process.poll() is not None, "nginx")
        assert self.process.poll() is None, (self.folder / "error.log").read_text()

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait()
