"""A random table, with the untidiness of real ones."""

import csv
import io
import random
from dataclasses import dataclass

import numpy as np

GRADES = ("absent", "mild", "moderate", "severe")
CLASSES = (("1", "0"), ("yes", "no"), ("ill", "well"), ("böse", "gut <b>"), ("stage III, late", "stage I"))
FURTHER_CLASSES = ("other", "4th kind")
# Each column's plain name, and names that have to be escaped somewhere.
AWKWARD_NAMES = {
    "outcome": "Died in 30 d?",
    "marker": "CRP (mg/L) $x_1$",
    "second": "<i>IL-6</i> & co",
    "risk": "p(y=1), 50%",
    "grade": "Größe «µ»",
    "limited": "=Troponin",
    "flag": 'The "rapid" test of a name so long that no heading, legend or axis has the room to show it whole',
    "site": "site {0}\\n",
    "weight": "w's",
}


@dataclass(frozen=True)
class Table:
    """Columns go by their plain names here. `names` has those in the file, and `scores` what their cells stand for."""

    names: dict[str, str]
    cells: dict[str, list[str]]
    scores: dict[str, np.ndarray]
    classes: tuple[str, ...]

    def as_csv(self):
        text = io.StringIO()
        csv.writer(text).writerows([self.names.values(), *zip(*self.cells.values(), strict=True)])
        return text.getvalue().encode()


def random_table(seed):
    chance, generator = random.Random(f"table {seed}"), np.random.default_rng(seed)
    size = chance.choice([5, 12, 30, 30, 60, 60, 100, 100, 300])
    classes = chance.choice(CLASSES) + FURTHER_CLASSES[: chance.choice([0, 0, 0, 1, 2])]
    shares = np.array([chance.choice([0.1, 0.5, 1, 1, 1, 6]), *[1] * (len(classes) - 1)])
    codes = generator.choice(len(classes), size, p=shares / shares.sum())
    codes[: len(classes)] = range(len(classes))

    scores = _scores(chance, generator, codes == 0)
    cells = {"outcome": [classes[code] for code in codes]}
    cells |= {column: [_written(column, value) for value in values] for column, values in scores.items()}
    cells |= _design(chance, generator, size)
    for column in ("outcome", "site", "set", "weight", "time"):
        if chance.random() < 0.08:
            cells[column][chance.randrange(size)] = ""
    is_awkward = chance.random() < 0.4
    names = {column: AWKWARD_NAMES.get(column, column) if is_awkward else column for column in cells}
    return Table(names, cells, scores, classes)


def _scores(chance, generator, is_positive):
    def signal():
        return generator.normal(size=len(is_positive)) + chance.choice([-1, 0, 1, 1, 2, 8]) * is_positive

    scores = {
        "marker": signal().round(chance.choice([0, 1, 12])) * chance.choice([1, 1, 1, 2.0**-30, 2.0**30]),
        "second": signal().round(2),
        "risk": (1 / (1 + np.exp(-signal()))).round(chance.choice([1, 3])),
        "grade": np.clip(signal().round() + 1, 0, len(GRADES) - 1),
        "limited": np.clip(np.exp(signal()).round(2), 0.49, 20.01),
        "flag": (signal() > 0.5).astype(float),
        "constant": np.full(len(is_positive), 7.0),
    }
    if chance.random() < 0.2:
        rows = generator.choice(len(is_positive), 3)
        scores["marker"][rows] = generator.choice([-np.inf, np.inf], 3)
    for values in scores.values():
        if chance.random() < 0.25:
            values[generator.random(len(values)) < chance.choice([0.05, 0.3])] = np.nan
    return scores


def _written(column, value):
    if np.isnan(value):
        return ""
    if column == "grade":
        return GRADES[int(value)]
    if column == "limited" and not 0.5 <= value <= 20:
        return "<0.5" if value < 0.5 else ">20"
    return str(value).removesuffix(".0")


def _design(chance, generator, size):
    columns = {
        "site": generator.choice(["north", "south & east", "tiny"], size, p=[0.5, 0.42, 0.08]),
        "set": generator.choice(["train", "test", "spare"], size, p=chance.choice([[0.6, 0.4, 0], [0.5, 0.3, 0.2]])),
        "family": generator.integers(max(2, size // chance.choice([2, 3, 20])), size=size),
        "fold": generator.integers(1, 4, size),
        "count": generator.integers(0, chance.choice([4, 400]), size),
        "weight": generator.lognormal(0, chance.choice([0.3, 2]), size).round(2),
        "time": generator.exponential(10, size).round(chance.choice([0, 2])),
    }
    return {column: list(map(str, values)) for column, values in columns.items()}
