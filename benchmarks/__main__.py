"""`python -m benchmarks [SUITE...]` prints Markdown tables."""

import importlib
import sys

SUITES = (
    "curves",
    "inference",
    "designs",
    "models",
    "files",
    "features",
    "page",
    "studies",
    "load",
    "engines",
    "coverage",
    "simulation",
    "planning",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SUITES):
        sys.exit(f"There is no suite {unknown.pop()}. Choose from {', '.join(SUITES)}.")
    for suite in sys.argv[1:] or SUITES:
        importlib.import_module(f"benchmarks.{suite}").run()
