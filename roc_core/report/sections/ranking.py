"""All numeric columns, ranked by AUC.

A ranking needs no score, and so has no analysis. It is therefore not in `SECTIONS`: the views call these functions.
"""

from collections.abc import Sequence

from roc_core.analysis.ranking import MOST_RESAMPLED, Ranked
from roc_core.common.formatting import fixed, listed, p_value, quoted
from roc_core.report.blocks import TextTable
from roc_core.report.readout import interval
from roc_core.report.sections.base import Fields

INTERVALS = {"wilson": "Wilson's", "logit": "on the logit scale", "wald": "Wald's", "bootstrap": "from the bootstrap"}
FLATTERED = "Picking the best of many columns flatters it: check your pick on rows that played no part in the choice."


def ranking_json(ranked: Ranked) -> Fields:
    columns = [
        {"score": ranked.names[at], **{name: values[at] for name, values in vars(ranked.ranking).items()}}
        for at in ranked.order()
    ]
    return {"ranking": columns, "unranked": ranked.unclear}


def ranking_notes(ranked: Ranked, positions: Sequence[int]) -> list[str]:
    """What was assumed or left out, for the table and for the columns at these positions."""
    own = (note for at in positions for note in ranked.column_notes.get(ranked.names[at], ()))
    shown = [ranked.names[at] for at in positions if ranked.labels.labels]
    return [ranked.labels.within(note, shown) for note in dict.fromkeys([*ranked.notes, *own])]


def ranking_table(found: Ranked, positions: Sequence[int]) -> TextTable:
    own = found.ranking
    rows = [
        [
            found.labels.of_column(found.names[at]),
            f"{own.n_positive[at] + own.n_negative[at]:,}",
            fixed(own.auc.estimate[at]),
            interval(own.auc[at]),
            p_value(own.q[at]),
        ]
        for at in positions
    ]
    return TextTable("ranking", "All numeric columns", ["Column", "n", "AUC", "CI", "q"], rows)


def ranking_note(found: Ranked) -> str:
    note = (
        "Every column is taken as it is: an AUC below 0.5 means that lower values point to positive. "
        f"q is Benjamini-Hochberg's. {FLATTERED}"
    )
    note += f" The intervals are {INTERVALS[found.method]}."
    if found.lacks_bootstrap:
        note += f" The bootstrap is kept for tables of up to {MOST_RESAMPLED} columns."
    if found.unclear:
        note += f" Not ranked, since their numbers are unclear: {listed(map(quoted, found.unclear))}."
    return note
