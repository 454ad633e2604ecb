"""`python -m roc_core` and `roc-explorer`."""

import io
import sys

from roc_core.startup import without_pandas


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.argv[1:2] == ["analyze"]:
        without_pandas()

    from roc_core.cli.main import main

    sys.exit(main(sys.argv[1:]))


if __name__ == "__main__":
    run()
