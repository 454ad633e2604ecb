"""`python -m benchmarks [SUITE...]` prints Markdown tables."""

import importlib
import sys

SUITES = ("curves", "inference", "files", "features", "page", "load", "engines", "simulation")

for suite in sys.argv[1:] or SUITES:
    if suite not in SUITES:
        sys.exit(f"There is no suite {suite}. Choose from {', '.join(SUITES)}.")
    importlib.import_module(f"benchmarks.{suite}").run()
