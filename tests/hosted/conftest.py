import json

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.visitor import DESKTOP, Visitor, launch
from tests.hosted.programs import find, listens, running
from tests.servers import free_ports
from tests.store.conftest import KEYS, bucket  # noqa: F401


@pytest.fixture(scope="session")
def endpoint(tmp_path_factory):
    """SeaweedFS, which checks each request's signature. The `bucket` fixture makes its buckets here."""
    folder = tmp_path_factory.mktemp("seaweedfs")
    keys = {"accessKey": KEYS["AWS_ACCESS_KEY_ID"], "secretKey": KEYS["AWS_SECRET_ACCESS_KEY"]}
    identity = {"name": "test", "credentials": [keys], "actions": ["Admin", "Read", "Write", "List"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    names = [f"{part}.{port}" for part in ("master", "volume", "filer", "s3") for port in ("port", "port.grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    options = ports | {
        "ip": "127.0.0.1",
        "ip.bind": "127.0.0.1",
        "dir": folder,
        "master.telemetry": "false",
        "master.volumeSizeLimitMB": 64,
        "volume.max": 200,  # Each bucket takes several.
        "volume.minFreeSpace": "100MiB",
        "volume.preStopSeconds": 0,
        "s3.config": "s3.json",
        "s3.port.iceberg": 0,
    }
    command = [find("weed"), "server", "-s3", *(f"-{name}={value}" for name, value in options.items())]
    with running(command, folder, lambda: listens(ports["s3.port"])):
        yield f"http://127.0.0.1:{ports['s3.port']}"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser):
    """Opens an address in a profile of its own. No page may log an error or leave its prefix."""
    visitors = []

    def visit(url):
        # The proxies' certificates are checked by `Proxy.certificate`, so no authority is put in the browser.
        profile = browser.new_context(viewport=DESKTOP, ignore_https_errors=True)
        visitors.append((Visitor(profile, url), url.partition("/s/")[0]))
        return visitors[-1][0]

    yield visit
    for visitor, _ in visitors:
        visitor.page.context.close()
    for visitor, site in visitors:
        assert visitor.errors == []
        assert [url for url in visitor.requests if not url.startswith((site, "blob:"))] == []
