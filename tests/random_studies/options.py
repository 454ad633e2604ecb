"""Random options for a table, by their flat names. Most combinations make sense, and some do not."""

import random

from roc_core.analysis.display import EXTRAS
from roc_core.analysis.spec import OPTIONS
from roc_core.common.options import flag
from roc_core.report.exports import EXPORTS
from tests.random_studies.tables import GRADES

# Options that go with anything. One with a fixed list of choices needs no values here.
VALUES = {
    "strict": [True],
    "min_sensitivity": [0.5, 0.9, 1.0],
    "max_flagged": [0.6, 0.95],
    "min_specificity": [0.1, 0.8],
    "min_ppv": [0.1, 0.5],
    "cost_ratio": [0.2, 10.0],
    "prevalence": [0.001, 0.2, 0.9],
    "grey_zone": [(0.9, 0.9), (1.0, 1.0), (0.5, 0.6)],
    "validate": [True],
    "partial": [("specificity", 0.8, 1.0), ("sensitivity", 0.0, 0.5), ("specificity", 0.0, 1.0)],
    "confidence": [0.5, 0.9, 0.999],
    "seed": [1, 2**32 - 1],
    "band": [True],
    "smooth": [True],
    "marks": [True],
    "extra": [tuple(EXTRAS), ("median",)],
    "title": ["A <study> of 5% & $more$"],
} | {name: list(option.choices) for name, option in OPTIONS.items() if option.choices and option.help}
LIMITS = ("min_sensitivity", "max_flagged", "min_specificity", "min_ppv")


def random_options(seed, table):
    chance = random.Random(f"options {seed}")
    options = {"outcome": table.names["outcome"], "resamples": 20}
    if len(table.classes) > 2 and chance.random() < 0.5:
        columns = chance.sample(["marker", "second", "risk", "limited"], len(table.classes))
        options["class_score"] = [(label, table.names[c]) for label, c in zip(table.classes, columns, strict=True)]
    else:
        columns = chance.choices(list(table.scores), weights=[4, 3, 4, 3, 3, 1, 0.5], k=chance.choice([1, 2, 3]))
        columns = list(dict.fromkeys(columns))
        options["score"] = [table.names[column] for column in columns]
        options["positive"], options["negative"] = table.classes[:1], table.classes[1:]
    options |= _of_scores(chance, table, columns)
    options |= _rows(chance, table)
    options |= _design(chance, table, options)
    for name, values in VALUES.items():
        if chance.random() < (0.08 if name in LIMITS else 0.3):
            options[name] = chance.choice(values)
    return options


def _of_scores(chance, table, columns):
    names = [table.names[column] for column in columns]
    options = {"lower": [name for name in names if chance.random() < 0.2], "active": chance.choice(names)}
    if "grade" in columns:
        options["levels"] = [(table.names["grade"], grade) for grade in GRADES]
    if "risk" in columns and chance.random() < 0.7:
        options["probability"] = [table.names["risk"]]
    if chance.random() < 0.3:
        column = chance.choice(columns)
        cutoff = chance.choice([*filter(None, table.cells[column][:6]), "inf", "-inf", "0.55"])
        options["cutoff"] = [(table.names[column], cutoff)]
        if chance.random() < 0.3:
            options[chance.choice(["fixed_before", "fixed_after"])] = options["cutoff"]
    if len(names) > 1 and chance.random() < 0.4:
        options["margin"] = chance.choice([0.0, 0.05])
    if chance.random() < 0.3:
        options["label"] = [(names[0], "α <b>&amp; $1"), (table.classes[0], "Cases"), ("validation", "later cohort")]
        options["unit"] = [(names[-1], "µg/L")]
    if chance.random() < 0.1:
        options[chance.choice(["missing", "measured"])] = [(table.names["second"], "999")]
    return options


def _rows(chance, table):
    site, split = table.names["site"], table.names["set"]
    options = {}
    if chance.random() < 0.1:
        options["where"] = [(site, "north"), (site, "south & east")]
    elif chance.random() < 0.1:
        options["derive"] = [("early", "time < 15")]
        options["where"] = [("early", "true")]
    if chance.random() < 0.3:
        options["test"] = [(split, "test")]
        if chance.random() < 0.7:
            options["train"] = [(split, "train")]
    return options


def _design(chance, table, chosen):
    """One design that the others exclude, and then those that combine."""
    names, options = table.names, {}
    kind = chance.choice(["plain", "plain", "count", "time", "time", "model", "model", "fold"])
    if "class_score" in chosen and kind != "count" and chance.random() < 0.9:
        kind = "plain"
    if kind in ("count", "fold"):
        options[kind] = names[kind]
    if kind == "time":
        horizons = chance.sample([1.0, 4.0, 7.5, 12.0], chance.choice([1, 2]))
        options |= {"time": names["time"], "horizon": horizons, "active_horizon": chance.choice(horizons)}
        options |= {"negative": table.classes[1:2], "competing": table.classes[2:]}
    if kind == "model":
        columns = chance.sample(["marker", "second", "risk", "flag", "site", "grade", "limited"], chance.choice([2, 3]))
        options["model"] = [("Full model", names[column]) for column in columns]
        if chance.random() < 0.4:
            options["model"].append(("small", names[columns[0]]))
        if chance.random() < 0.6:
            options["active"] = "Full model"
    if chance.random() < (0.03 if kind == "fold" else 0.25):
        options["group"] = names["site"]
    if chance.random() < (0.03 if kind == "count" else 0.25):
        options["weight"] = names["weight"]
    if chance.random() < (0.03 if kind == "count" else 0.25):
        options["cluster"] = [names["family"]]
    elif chance.random() < 0.1:
        options["independent"] = True
    return options


def random_export(seed):
    """What is exported besides the rows and the HTML report, and the ending of its file."""
    known = [(what, ending) for what, export in EXPORTS.items() for ending in export.writers]
    others = [export for export in known if export not in (("rows", "csv"), ("report", "html"))]
    return random.Random(f"export {seed}").choice(others)


def as_on_page(options):
    """The page lists the classes' columns and the models among its scores."""
    scores = options.get("score") or [column for _, column in options["class_score"]]
    return options | {"score": [*scores, *dict(options.get("model", ()))]}


def as_arguments(options):
    """As a user would type them."""
    arguments = []
    for name, value in options.items():
        takes = OPTIONS[name].takes
        if takes == "flag":
            arguments.append(flag(name))
        elif takes == "several":
            arguments += [flag(name), *map(str, value)]
        elif takes == "lists":
            for model in dict(value):
                arguments += [flag(name), model, *(column for own, column in value if own == model)]
        elif name == "levels":
            arguments.append(f"--levels={value[0][0]}={','.join(grade for _, grade in value)}")
        elif takes == "pairs":
            arguments += [f"{flag(name)}={left}={right}" for left, right in value]
        elif takes in ("texts", "numbers"):
            arguments += [f"{flag(name)}={item}" for item in value]
        else:
            arguments.append(f"{flag(name)}={value}")
    return arguments
