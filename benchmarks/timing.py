"""Clocks, and the lines that the benchmarks print."""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.shapes import FOLDER

HERE = Path(__file__).parent
PEER_PYTHON = HERE.parent / ".venv-peers/bin/python"
# A child's peak memory starts from its parent's, so a small process in between does the measuring.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def best(work, runs=7, budget=3.0):
    """The least of several runs: at least two, and more while the budget of seconds lasts."""
    times = []
    while len(times) < 2 or (len(times) < runs and sum(times) < budget):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def process(*command, runs=2):
    """Seconds and peak megabytes of a whole process."""
    measure = [sys.executable, "-c", MEASURE, *map(str, command)]
    return min(tuple(map(float, subprocess.check_output(measure).split())) for _ in range(runs))


def analyze(path, *options, runs=2):
    return process(sys.executable, "-m", "roc_core", "analyze", path, "--outcome", "outcome", *options, runs=runs)


def peer(name, **arrays):
    """Seconds that a peer takes in its own process, with the data already in memory; and its answer."""
    if name.startswith(("pROC", "cutpointr", "riskRegression")):
        np.column_stack(list(arrays.values())).astype(float).T.tofile(FOLDER / "peer.bin")
        command = ["Rscript", HERE / "peers.R", name, FOLDER / "peer.bin", str(len(arrays))]
    else:
        np.savez(FOLDER / "peer.npz", **arrays)
        command = [PEER_PYTHON, HERE / "peers.py", name, FOLDER / "peer.npz"]
    for _ in range(3):  # rapidstats now and then dies of a segmentation fault.
        if (done := subprocess.run(command, stdout=subprocess.PIPE, text=True)).returncode >= 0:
            break
    done.check_returncode()
    return tuple(map(float, done.stdout.split()[-2:]))


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def heading(title, *columns):
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)


def line(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def ratio(ours, theirs, target=None):
    missed = " **missed**" if target and theirs / ours < target else ""
    return f"{theirs / ours:.1f}× ({duration(theirs)}){missed}"


def within(seconds, limit):
    return duration(seconds) + (" **missed**" if seconds > limit else "")
