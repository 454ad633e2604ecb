"""What a feature can supply to the terminal, JSON, the report and the page."""

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result
from roc_core.report.blocks import Block, Context, Note
from roc_core.report.references import Citations
from roc_core.stats.inference.intervals import Estimate

Fields = dict[str, Any]  # Values may be estimates, dataclasses and arrays: the JSON writer makes them plain.
Topic = Literal["study", "models", "cutoffs", "intervals", "probabilities", "comparisons"]


class Section:
    """Every method supplies nothing by default. Override those that the feature needs.

    The methods that take a curve, and `json`, are called for the training set and again for any validation set.
    """

    tab: Literal["compare", "precision", "follow-up", "model"] | None = None  # Where the page shows the blocks.
    follows_judged_rows = True  # Whether the blocks are of the set that is judged. If not, they name their own rows.
    topic: Topic | None = None  # Its paragraph of the methods. By default, that of the section before it.

    def json(self, comparisons: Comparisons) -> Fields:
        """Top-level fields. Those of the validation set go under "test"."""
        return {}

    def curve_json(self, result: Result) -> Fields:
        return {}

    def summary_rows(self, result: Result) -> dict[str, str]:
        """A curve's cells in the summary table, by the name of the row."""
        return {}

    def terminal_lines(self, analysis: Analysis, result: Result) -> Iterable[str]:
        return ()

    def blocks(self, context: Context) -> Iterable[Block]:
        """Tables, text and figures. The terminal leaves out figures, and the report lists text among its notes."""
        return ()

    def methods(self, analysis: Analysis, cite: Citations) -> Iterable[str]:
        return ()

    def participants(self, analysis: Analysis) -> Iterable[str]:
        """The sentences that open the results."""
        return ()

    def curve_results(self, analysis: Analysis, result: Result) -> Iterable[str]:
        return ()

    def results(self, comparisons: Comparisons) -> Iterable[str]:
        """The sentences that follow those on each curve."""
        return ()

    def data_notes(self, analysis: Analysis) -> Iterable[Note]:
        """What was assumed or left out in reading the data. The page's first answer waits for these."""
        return ()

    def cautions(self, analysis: Analysis, result: Result) -> Iterable[Note]:
        """For a score on the training set. The page's first answer waits for these, so they must not resample."""
        return ()

    def notes(self, analysis: Analysis) -> Iterable[Note]:
        """Other notes, for the terminal, JSON and the report."""
        return ()


def interval_or_none(estimate: Estimate) -> list[Any] | None:
    """An interval as JSON has it."""
    ends = [estimate.low, estimate.high]
    return None if np.isnan(ends).any() else ends
