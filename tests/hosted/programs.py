"""Finds and runs the programs that `make test-hosted` installs."""

import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.servers import wait_until


def find(*names):
    """A missing program fails the test: it is never skipped."""
    for name in names:
        if path := shutil.which(name):
            return path
    pytest.fail(f"{names[0]} is not on PATH. Run `make test-hosted`, or install it.", pytrace=False)


def listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, folder, is_ready, **environment):
    """Its home is the folder, and its output goes to `log` there. It inherits no proxy, key or other setting."""
    log = folder / "log"
    environment |= {"HOME": str(folder), "PATH": "/usr/bin:/bin"}
    with log.open("ab") as output:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        wait_until(lambda: process.poll() is not None or is_ready())
        assert process.poll() is None, log.read_text()
        yield
    finally:
        process.kill()  # SeaweedFS takes over 20 seconds to stop when asked.
        process.wait()
