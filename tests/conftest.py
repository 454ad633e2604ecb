import gc
import json

import pytest
from hypothesis import HealthCheck, settings

from roc_core.cli.main import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The browser's long tests go before its others."""
    places = [place for place, item in enumerate(items) if item.path.parent.name == "browser"]
    ordered = sorted((items[place] for place in places), key=lambda item: not item.get_closest_marker("long"))
    for place, item in zip(places, ordered, strict=True):
        items[place] = item


def pytest_collection_finish():
    """The collector would otherwise go through every imported library again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def own_store(tmp_path, monkeypatch):
    monkeypatch.setenv("ROC_STORE", str(tmp_path / "store"))


class Command:
    """`roc-explorer analyze` on a path, text or bytes; the outcome is y and the score s unless said otherwise."""

    def __init__(self, folder, capsys):
        self.folder, self.capsys = folder, capsys

    def run(self, source, *arguments):
        if isinstance(source, bytes) or (isinstance(source, str) and not source.startswith("http")):
            content, source = source, self.folder / "input"
            source.unlink(missing_ok=True)
            source.write_bytes(content if isinstance(content, bytes) else content.encode())
        flags = {str(argument).partition("=")[0] for argument in arguments}
        defaults = [w for f, v in (("--outcome", "y"), ("--score", "s")) if f not in flags for w in (f, v)]
        status = main(["analyze", str(source), *defaults, *map(str, arguments)])
        return status, *self.capsys.readouterr()

    def text(self, source, *arguments):
        status, out, err = self.run(source, *arguments)
        assert (status, err) == (0, "")
        return out

    def __call__(self, source, *arguments):
        return json.loads(self.text(source, *arguments, "--json"), parse_constant=pytest.fail)

    def curve(self, source, *arguments):
        return self(source, *arguments)["curves"][0]

    def notes(self, source, *arguments):
        return " ".join(self(source, *arguments)["notes"])

    def refusal(self, source, *arguments):
        status, out, err = self.run(source, *arguments)
        assert (status, out) == (2, "")
        assert len(err.splitlines()) == 1
        return err


@pytest.fixture
def command(tmp_path, capsys):
    return Command(tmp_path, capsys)
