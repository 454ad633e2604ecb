"""`gunicorn app:server`, or `python app.py` with the options of `roc-explorer serve`."""

import sys

if __name__ == "__main__":
    from roc_core.cli.main import main

    sys.exit(main(["serve", *sys.argv[1:]]))

from roc_core.ui.app import create_app

app = create_app()
server = app.server
