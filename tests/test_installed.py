"""Installed away from the checkout, and started in each documented way, it serves the styled page."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from tests.servers import ROOT, Server, answers
from tests.ui.client import Client


def assert_serves_the_page(server):
    page = answers(server.url).decode()
    assets = re.findall(r'"/(assets/[^"]+)"', page)
    assert {Path(asset.split("?")[0]).name for asset in assets} == {p.name for p in (ROOT / "assets").iterdir()}
    for asset in assets:
        assert answers(server.url + asset) == (ROOT / "assets" / Path(asset.split("?")[0]).name).read_bytes()
    script = next(asset for asset in assets if asset.endswith("main.js"))
    assert "immutable" in requests.head(server.url + script).headers["Cache-Control"]
    assert requests.head(server.url + "assets/modules-older/main.js").headers["Cache-Control"] == "no-store"
    assert b">Hosting</h1>" in answers(server.url + "manual/hosting.md")
    assert answers(server.url + "manual/pictures/first-screen.png").startswith(b"\x89PNG")
    assert Client(server.url).view()["props"]["auc"]["children"] == "0.692"


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_installed(tmp_path, way):
    source, target = tmp_path / "source", tmp_path / "installed"
    for name in ("roc_core", "assets", "docs"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "requirements.txt", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    if way == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--no-isolation", source], check=True, capture_output=True)
        (package,) = map(str, source.glob("dist/*.whl"))
    else:
        for step in ("init", "add .", "-c user.name=test -c user.email=test@example.org commit -m test"):
            subprocess.run(["git", *step.split()], cwd=source, check=True, capture_output=True)
        package = f"git+{source.as_uri()}"
    install = ["install", "--no-deps", "--no-build-isolation", "--no-index", "--target", target, package]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    shutil.rmtree(source)
    command = [sys.executable, target / "bin/roc-explorer", "serve"]
    with Server(tmp_path / "store", command=command, folder=tmp_path, PYTHONPATH=str(target)) as server:
        where = [sys.executable, "-c", "import roc_core; print(roc_core.__file__)"]
        assert str(target) in subprocess.check_output(where, cwd=tmp_path, env=server.environment, text=True)
        assert_serves_the_page(server)


@pytest.mark.parametrize("arguments", [["app.py"], ["-m", "gunicorn", "app:server"]])
def test_from_the_checkout(tmp_path, arguments):
    with Server(tmp_path, command=[sys.executable, *arguments]) as server:
        assert answers(server.url + "healthz") == b"OK"
        assert_serves_the_page(server)
        assert server.interrupt() == 0
