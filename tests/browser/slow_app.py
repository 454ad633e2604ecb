"""The product's server, where ranking and the summary table never end. They log their starts and stops in the store."""

import os
import threading
from pathlib import Path

from roc_core.common.cancellation import POLL_SECONDS, check_cancelled
from roc_core.common.concurrency import heavy_turn
from roc_core.common.progress import in_steps
from roc_core.report.writers import spreadsheets
from roc_core.ui.panels import export, ranking
from roc_core.ui.server.serving import serve


def log(event):
    with Path(os.environ["ROC_STORE"], "events").open("a") as events:
        print(event, file=events)


def endless(*_):
    log("start")
    try:
        with heavy_turn():
            for column in in_steps("Reading columns", range(6)):
                while column == 1:
                    threading.Event().wait(POLL_SECONDS)
                    check_cancelled()
    finally:
        log("stop")


ranking.ranked = export.summary_table = spreadsheets.summary_table = endless
serve("127.0.0.1", int(os.environ["PORT"]), 1, None)
