"""format-2/ holds links to simulated rows, with the numbers that their maker saw. Never write it again."""

import shutil
from pathlib import Path

from tests.servers import Server
from tests.ui.client import Client, at_cutoff

SEEN = {
    # A cross-validated model with a category, in clusters. Its folds are dealt again on opening.
    "1l23tei5msyjgx5gpqtr98": ["Marker and ward ≥ 0.337996", "76.5%", "0.742", "95% CI 0.592–0.850"],
    # Follow-up with weights and clusters.
    "kpvievnmtlicg5l2bc9cgp": ["marker ≥ -0.26 mg/L", "100.0%", "0.649", "95% CI 0.500–0.774"],
}


def test_it_opens_whole(tmp_path):
    with Server(shutil.copytree(Path(__file__).with_name("format-2"), tmp_path / "store")) as server:
        for link, seen in SEEN.items():
            answer = Client(server.url).view(("data", f"link:{link}"))
            area = [answer["props"][name]["children"] for name in ("auc", "auc-range")]
            assert [*at_cutoff(answer, "condition", "sensitivity"), *area] == seen
