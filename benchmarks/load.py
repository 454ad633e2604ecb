"""Many visitors at once, on loopback and bounded in count and time; and memory over many uploads."""

import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import requests

from benchmarks.shapes import FOLDER, csv_of, sample, study, write_csv
from benchmarks.timing import duration, heading, line, within
from roc_core.stats.design.follow_up import FollowUp
from tests.oracles import RULES
from tests.servers import Server
from tests.ui.client import Client, at_cutoff

VISITORS = 100
SECONDS = 60
PAUSE = (3, 9)  # Between one visitor's actions.
RETRIES = (0.3, 1.5, 3)  # As in assets/channels.js.
LINKS = [(rows, []) for rows in (200, 1_000, 10_000, 100_000)]
LINKS += [
    (1_000, [("cluster", "ward")]),
    (10_000, [("weight", "w")]),
    (1_000, [("time", "span"), ("add-horizon", "1")]),
]


def linked(maker, rows, design):
    """A link's key, and its rows with the class and the weight that each has in the 2x2 table."""
    frame, rng = pd.read_csv(study(rows, 2), engine="pyarrow"), np.random.default_rng(rows)
    frame = frame.assign(ward=rng.integers(rows // 4, size=rows), w=rng.lognormal(size=rows), span=2 * rng.random(rows))
    upload = maker.upload(frame.to_csv(index=False).encode())
    key = maker.share(("data", upload), ("score", ["model1", "model2"]), *design)["key"]
    is_positive, weights = frame["outcome"].to_numpy() == 1, np.ones(rows)
    if "weight" in dict(design):
        weights = frame["w"] / frame["w"].mean()
    if "time" in dict(design):
        is_positive, weights = FollowUp(frame["span"].to_numpy(), is_positive, np.zeros(rows, bool)).at_horizon(1)
    return key, frame.assign(positives=weights * is_positive, negatives=weights * ~is_positive)


def change(rng):
    return rng.choice(
        [
            ("cutoff", f"{rng.uniform(0.1, 0.8):.3f}"),
            ("strict", rng.random() < 0.5),
            ("direction", rng.choice(["higher", "lower"])),
            ("active", rng.choice(["model1", "model2"])),
            (
                "goal",
                rng.choice(
                    ["Highest Youden index", "Minimum sensitivity 90%", "Maximum 10% flagged", "Highest F1 score"]
                ),
            ),
            ("prevalence", str(rng.randint(1, 30))),
        ]
    )


def is_right(answer, edit, frame):
    """The answer reflects the edit, and its counts are those of the raw rows."""
    spec, score = answer["view"]["spec"], answer["active"]
    rule = ("<" if score in spec["lower"] else ">") + "=" * (not spec["strict"])
    cutoff, *counts = at_cutoff(answer, "cutoff", "tp", "fp")
    called = RULES[rule](frame[score], float(cutoff))
    shown = {"cutoff": f"{float(cutoff):.3f}", "strict": spec["strict"], "active": score}
    expected = frame.loc[called, ["positives", "negatives"]].sum()
    is_counted = np.allclose([float(count.replace(",", "")) for count in counts], expected, rtol=0, atol=0.051)
    return is_counted and shown.get(edit[0], edit[1]) == edit[1]


def visit(url, links, seed, start):
    """Yields each request's channel, seconds, number of retries and whether its answer was right."""
    rng, client = random.Random(seed), Client(url)
    key, frame = rng.choice(links)

    def ask(channel, **request):
        began = time.perf_counter()
        for retries, pause in enumerate([0, *RETRIES]):
            time.sleep(pause)
            with suppress(requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                return client.ask(channel, **request), time.perf_counter() - began, retries
        raise AssertionError("The server never answered.")

    time.sleep(rng.uniform(0, PAUSE[1]))
    view, columns, edit = None, "", ("data", f"link:{key}")
    while time.monotonic() < start + SECONDS:
        answer, seconds, retries = ask("view", view=view, columns=columns, edits=[edit])
        yield "view", seconds, retries, answer.get("drawn") and is_right(answer, edit, frame)
        view, columns = answer["view"], answer["columns"]
        later, seconds, retries = ask("resampled", view=view)
        yield "resampled", seconds, retries, "problem" not in later
        time.sleep(rng.uniform(*PAUSE))
        edit = change(rng)


def upload_large(url, path):
    time.sleep(10)
    client, began = Client(url), time.perf_counter()
    with path.open("rb") as file:
        answer = client.view(("data", client.upload(file)))
    assert "All 10,000,000 rows" in answer["props"]["rows-used"]["children"]
    return time.perf_counter() - began


def crowd():
    large = csv_of("distinct", 10_000_000)
    with Server(FOLDER / "load", "--workers", 2) as server, ThreadPoolExecutor(VISITORS + 1) as pool:
        links = [linked(Client(server.url), *own) for own in LINKS]
        start = time.monotonic()
        visits = [pool.submit(list, visit(server.url, links, seed, start)) for seed in range(VISITORS)]
        uploading = pool.submit(upload_large, server.url, large)
        time.sleep(SECONDS / 2)
        os.kill(server.workers()[0], signal.SIGKILL)
        found = pd.DataFrame(
            [one for done in visits for one in done.result()], columns=["channel", "seconds", "retries", "right"]
        )
        columns = "Requests", "Median", "95th percentile", "Slowest", "Asked again", "Wrong or failed"
        heading(
            f"{VISITORS} visitors for {SECONDS} s, a large upload, and one of two workers killed", "Answer", *columns
        )
        for channel, name, limit in [("view", "Curve and readout", 0.5), ("resampled", "Band and validation", 1.5)]:
            own = found[found["channel"] == channel]
            median, slow, slowest = own["seconds"].quantile([0.5, 0.95, 1])
            failed = (~own["right"].astype(bool)).sum()
            line(
                name,
                len(own),
                duration(median),
                within(slow, limit),
                duration(slowest),
                (own["retries"] > 0).sum(),
                failed,
            )
        print(f"\nThe 10,000,000 rows went from upload to curve in {duration(uploading.result())} meanwhile.")


def many_uploads():
    marks = range(100, 501, 100)
    heading("A worker's memory over different uploads of 100,000 rows", *(f"After {count}" for count in marks))
    with Server(FOLDER / "many") as server:
        client, sizes = Client(server.url), []
        for count in range(1, marks[-1] + 1):
            outcome, score = sample("distinct", 100_000, count)
            content = write_csv("upload", {"outcome": outcome, "score": np.round(score, 6)}).read_bytes()
            assert client.view(("data", client.upload(content)))["drawn"]
            if count in marks:
                status = Path(f"/proc/{server.workers()[0]}/status").read_text()
                sizes.append(f"{int(status.split('VmRSS:')[1].split()[0]) / 1024:.0f} MB")
        line(*sizes)


def run():
    crowd()
    many_uploads()
