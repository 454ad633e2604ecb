import numpy as np
import pandas as pd
import pytest

NAMES = ["=1+1", "_<script>$x^$ & {{7*7}}", "-β µ≥ \"q\" 'r' \\ `touch made` $(touch made)"]
GROUPS = ["@SUM(A1)", '<b>é,"x"</b>']


@pytest.fixture
def awkward(tmp_path):
    """Names that mean something to HTML, spreadsheets, matplotlib and shells, with every kind of option."""
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=200)
    first = np.append(rng.normal(size=199) + y[:199], np.inf)
    columns = {
        "+truth": np.where(y, "=ill", "well"),
        NAMES[0]: first,
        NAMES[1]: np.where(rng.random(200) < 0.1, np.nan, (rng.normal(size=200) - y).round(1)),
        NAMES[2]: rng.choice(["low", "mid, so-so", "high"], 200),
        "site": rng.choice([*GROUPS, ""], 200),
        "n": rng.integers(1, 4, 200),
        "fold": rng.integers(3, size=200),
        "who": [f"Person{i}" for i in range(200)],
    }
    pd.DataFrame(columns).to_csv(tmp_path / "a table.csv", index=False)
    options = ["--outcome", "+truth", "--positive", "=ill", *(f"--score={name}" for name in NAMES), "--lower", NAMES[1]]
    options += ["--levels", 'low,"mid, so-so",high', "--group", "site", "--count", "n", "--test", "fold=0", "--strict"]
    return tmp_path / "a table.csv", *options, f"--cutoff={NAMES[2]}=low"
