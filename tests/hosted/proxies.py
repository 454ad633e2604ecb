"""The shipped Caddyfile and the manual's nginx block, moved to loopback and given certificates that are made here."""

import grp
import json
import os
import pwd
import re
import socket
import ssl
import subprocess

import requests

from tests.hosted.programs import find, running
from tests.servers import ROOT, free_ports


class Proxy:
    """`authority` is the file that a client must trust."""

    def __init__(self, folder, upstream_port):
        self.folder, self.upstream = folder, f"127.0.0.1:{upstream_port}"
        self.port, self.http_port = free_ports(2)
        self.url = f"https://127.0.0.1:{self.port}/"

    def session(self):
        session = requests.Session()
        session.trust_env = False  # REQUESTS_CA_BUNDLE would overrule `verify`.
        session.verify = str(self.authority)
        return session

    def certificate(self):
        """None until the proxy serves one that the authority vouches for."""
        try:
            context = ssl.create_default_context(cafile=self.authority)
            with (
                socket.create_connection(("127.0.0.1", self.port), timeout=10) as plain,
                context.wrap_socket(plain, server_hostname="127.0.0.1") as secure,
            ):
                return secure.getpeercert(binary_form=True)
        except OSError:
            return None

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*log"))


class Caddy(Proxy):
    @property
    def authority(self):
        return self.folder / "data/caddy/pki/authorities/local/root.crt"

    def configuration(self):
        """The Caddyfile as Caddy reads it. Only where it listens and who signs its certificate are changed."""
        adapted = subprocess.run(
            [find("caddy"), "adapt", "--config", ROOT / "Caddyfile"],
            env={"HOME": str(self.folder), "ROC_DOMAIN": "127.0.0.1", "ROC_UPSTREAM": self.upstream},
            stdout=subprocess.PIPE,
            check=True,
        )
        configuration = json.loads(adapted.stdout)
        assert configuration["admin"]["disabled"]
        apps = configuration["apps"]
        (server,) = apps["http"]["servers"].values()
        server["listen"] = [f"127.0.0.1:{self.port}"]
        apps["http"] |= {"https_port": self.port, "http_port": self.http_port}
        apps["tls"] = {"automation": {"policies": [{"issuers": [{"module": "internal"}]}]}}
        apps["tls"]["disable_ocsp_stapling"] = True
        apps["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        return configuration

    def running(self):
        (self.folder / "caddy.json").write_text(json.dumps(self.configuration()))
        command = [find("caddy"), "run", "--config", "caddy.json"]
        return running(command, self.folder, self.certificate, XDG_DATA_HOME=str(self.folder / "data"))


class Nginx(Proxy):
    @property
    def authority(self):
        return self.folder / "fullchain.pem"

    def configuration(self):
        (block,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.DOTALL)
        moves = {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "127.0.0.1:8050": self.upstream,
            "/etc/ssl/roc": str(self.folder),
        }
        for shown, here in moves.items():
            assert shown in block
            block = block.replace(shown, here)
        kinds = ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
        temporary = "".join(f"{kind}_temp_path {self.folder / kind};" for kind in kinds)
        user, group = pwd.getpwuid(os.getuid()).pw_name, grp.getgrgid(os.getgid()).gr_name
        # Both logs are on, as in a distribution's own nginx.conf.
        return f"""
            user {user} {group}; daemon off; master_process off; pid {self.folder}/pid; error_log stderr; events {{}}
            http {{ access_log {self.folder}/access.log; {temporary} {block} }}
        """

    def running(self):
        self._make_certificate()
        (self.folder / "nginx.conf").write_text(self.configuration())
        command = [find("nginx"), "-e", "stderr", "-c", self.folder / "nginx.conf"]
        return running(command, self.folder, self.certificate)

    def _make_certificate(self):
        request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
        files = ["-keyout", self.folder / "key.pem", "-out", self.authority]
        subprocess.run([find("openssl"), *request.split(), *files], capture_output=True, check=True)
