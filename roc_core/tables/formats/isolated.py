"""Read a file in a process of its own, with a cap on memory.

A damaged file can crash a reader, and a small one can make it ask for gigabytes. Readers also hold the
interpreter lock, which would freeze every other visitor.
"""

import os
import pickle
import re
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE

import pyarrow as pa

from roc_core import settings
from roc_core.common.cancellation import POLL_SECONDS, check_cancelled, wait_for
from roc_core.common.streams import from_offset
from roc_core.problem import Problem
from roc_core.tables.formats.in_memory import InMemoryTable
from roc_core.tables.reading import Reading
from roc_core.tables.table import Table

Reader = Callable[[bytes, Reading], InMemoryTable]

DEADLINE_SECONDS = 300
START = "from roc_core.tables.formats.isolated import answer; answer()"
_READERS = threading.Semaphore(2)


def read_isolated(reader: Reader, kind: str, file: pa.NativeFile, reading: Reading) -> Table:
    # -P keeps modules in the working folder from being imported.
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)) + os.pathsep + str(Path(__file__).parents[3])
    }
    environment |= {"ARROW_DEFAULT_MEMORY_POOL": "system", "OPENBLAS_NUM_THREADS": "1"}
    question = pickle.dumps((reader, reading)) + from_offset(file).read()
    try:
        done = _run([sys.executable, "-P", "-c", START], question, environment)
    except TimeoutError:
        raise Problem(f"Reading this {kind} took too long. Save the table as CSV or Parquet.") from None
    if done.returncode and re.search(rb"(?i)(?<!in_)memory(?!Table)|limit exceeded", done.stderr):
        raise Problem(f"This {kind} is too large to read once unpacked. Save just the table as CSV or Parquet.")
    if done.returncode:
        raise Problem(f"This {kind} cannot be read: it is damaged, cut off or locked by a password. Save it again.")
    loaded: InMemoryTable | Problem = pickle.loads(done.stdout)
    if isinstance(loaded, Problem):
        raise loaded
    return loaded.table()


def _run(command: list[str], question: bytes, environment: dict[str, str]) -> subprocess.CompletedProcess[bytes]:
    """As `subprocess.run`, but the process is also ended when the work is cancelled."""
    while not _READERS.acquire(timeout=POLL_SECONDS):
        check_cancelled()
    try:
        with (
            subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment) as process,
            ThreadPoolExecutor(1) as pool,
        ):
            try:
                output, errors = wait_for(pool.submit(process.communicate, question), DEADLINE_SECONDS)
            finally:
                process.kill()
    finally:
        _READERS.release()
    return subprocess.CompletedProcess(command, process.returncode, output, errors)


def answer() -> None:
    if sys.platform == "linux":
        import resource

        most = max(1 << 30, 4 * settings.most_file_bytes())
        _, allowed = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (most if allowed < 0 else min(most, allowed), allowed))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    reader, reading = pickle.load(sys.stdin.buffer)
    try:
        found = reader(sys.stdin.buffer.read(), reading)
    except Problem as problem:
        found = problem
    pickle.dump(found, sys.stdout.buffer)
