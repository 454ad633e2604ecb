"""The commands, and how they fail."""

import argparse
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from roc_core.analysis.spec import OPTIONS
from roc_core.cli import analyze, links, plan, serve
from roc_core.common.options import flag
from roc_core.problem import AucTooLow, Problem
from roc_core.version import VERSION


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)
        # So that a printed cutoff such as -1e-05 or -inf can be typed back in.
        self._negative_number_matcher = re.compile(r"-([\d.]|inf)")

    def error(self, message: str) -> NoReturn:
        raise Problem(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def main(arguments: Sequence[str]) -> int:
    parser = _Parser(prog="roc-explorer", description="ROC curves, cutoffs and comparisons.")
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, command in (("serve", serve), ("analyze", analyze), ("plan", plan), ("links", links)):
        own = commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        own.set_defaults(run=command.run)
        command.add_arguments(own)
    try:
        given = parser.parse_args(arguments)
        given.run(given)
    except AucTooLow as failure:
        print(failure, file=sys.stderr)
        return 1
    except Problem as problem:
        offered = problem.option in OPTIONS and OPTIONS[problem.option].help
        print(f"{problem} ({flag(str(problem.option))})" if offered else problem, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 1
    except OSError as error:
        print(f"{error.filename}: {error.strerror}." if error.filename else error, file=sys.stderr)
        return 2
    return 0
