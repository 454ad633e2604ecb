"""What Compose makes of the shipped files. This needs no Docker engine."""

import json
import re
import shutil
import subprocess

import pytest

from tests.hosted.programs import find
from tests.servers import ROOT


@pytest.fixture
def clone(tmp_path):
    for name in ("compose.yaml", "compose.https.yaml", "Caddyfile"):
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def compose(folder, *arguments):
    command = [find("docker-compose"), *arguments, "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env={"HOME": str(folder)}, capture_output=True, text=True)


def project(folder):
    done = compose(folder)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def published(service):
    return [(port.get("host_ip"), port["published"], port["target"]) for port in service["ports"]]


def mounts(service):
    return {volume["target"]: volume["source"] for volume in service["volumes"]}


def test_with_no_settings_it_serves_this_machine_only(clone):
    (server,) = project(clone)["services"].values()
    assert published(server) == [("127.0.0.1", "8050", 8050)]
    assert server["environment"]["ROC_PASSWORD"] == ""


def test_the_manual_s_settings_make_the_same_store_public(clone):
    private = project(clone)
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    (settings,) = re.findall(r"cat > \.env <<'END'\n(.*?)END\n", manual, re.DOTALL)
    (clone / ".env").write_text(settings + "ROC_EMBED_FROM=https://moodle.example.org\n")
    assert "ROC_PASSWORD=" in settings
    with (clone / ".env").open("a") as file:
        file.write("ROC_PASSWORD='two words # and more'\n")
    public = project(clone)
    server, proxy = public["services"]["roc-explorer"], public["services"]["proxy"]

    assert server["environment"]["ROC_PASSWORD"] == "two words # and more"
    assert server["environment"]["ROC_EMBED_FROM"] == "https://moodle.example.org"
    assert published(server) == [("127.0.0.1", "8050", 8050)]
    assert public["volumes"]["store"] == private["volumes"]["store"]

    assert proxy["environment"] == {"ROC_DOMAIN": "roc.example.org"}
    assert published(proxy) == [(None, "80", 80), (None, "443", 443)]
    assert mounts(proxy) == {"/etc/caddy/Caddyfile": str(clone / "Caddyfile"), "/data": "certificates"}
    assert proxy["networks"] == server["networks"]
    assert "roc-explorer:8050" in (clone / "Caddyfile").read_text()


def test_a_missing_domain_is_named(clone):
    done = compose(clone, "--file", "compose.https.yaml")
    assert done.returncode != 0
    assert "ROC_DOMAIN" in done.stderr
    assert "such as roc.example.org" in done.stderr


def test_the_tested_caddy_is_the_shipped_one():
    (version,) = re.findall(r"image: caddy:(\S+)", (ROOT / "compose.https.yaml").read_text())
    assert f"caddy={version}" in (ROOT / "tests/hosted/programs.txt").read_text().split()
