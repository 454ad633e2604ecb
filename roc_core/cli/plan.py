"""Work out how many subjects a study needs."""

import argparse
import json

from roc_core.common.options import flag
from roc_core.problem import Problem
from roc_core.report.planning import as_dict, as_text
from roc_core.stats.planning.assumptions import OPTIONS, Assumptions
from roc_core.stats.planning.solving import solve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "--auc alone plans a test against the null. Add --against to compare two scores, and --margin too for "
        "non-inferiority. --width plans an interval for --auc, --sensitivity or --specificity. Give shares as "
        "fractions, such as 0.9."
    )
    for name, option in OPTIONS.items():
        if option.takes == "flag":
            parser.add_argument(flag(name), action="store_true", help=option.help)
            continue
        default = getattr(Assumptions, name)
        described = f"{option.label}. {option.help}" + ("" if default is None else f" Default: {default:g}.")
        parser.add_argument(flag(name), type=float, default=default, metavar=option.metavar, help=described)
    parser.add_argument("--json", action="store_true", help="Print the result as JSON.")


def run(given: argparse.Namespace) -> None:
    try:
        solution = solve(Assumptions(**{name: getattr(given, name) for name in OPTIONS}))
    except Problem as problem:
        if problem.option is None:
            raise
        raise Problem(f"{problem} ({flag(problem.option)})") from None
    print(json.dumps(as_dict(solution), indent=2) if given.json else as_text(solution))
