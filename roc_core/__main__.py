"""`python -m roc_core` and `roc-explorer`."""

import io
import sys

from roc_core.common.parallel import keep_blas_to_one_thread


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    keep_blas_to_one_thread()

    from roc_core.cli.main import main

    sys.exit(main(sys.argv[1:]))


if __name__ == "__main__":
    run()
