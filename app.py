"""`gunicorn app:server`, or `python app.py` with the options of `roc-explorer serve`."""

import sys

from roc_core.common.parallel import keep_blas_to_one_thread

keep_blas_to_one_thread()

if __name__ == "__main__":
    from roc_core.cli.main import main

    sys.exit(main(["serve", *sys.argv[1:]]))

from roc_core.ui.app import create_app  # noqa: E402

app = create_app()
server = app.server
