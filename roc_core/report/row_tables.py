"""The table's own rows, with their numbers and what each score's cutoff says of them."""

import numpy as np
import pyarrow as pa

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.predictions import CELL_SIDES, CellRows, predictions_of
from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.report.readout import CELLS
from roc_core.report.sets import in_each_set
from roc_core.tables.names import column_names

VERDICTS = [*(CELLS[cell].name for cell in CELL_SIDES), "censored", "left out"]
CENSORED, LEFT_OUT = len(VERDICTS) - 2, len(VERDICTS) - 1


def every_row(analysis: Analysis) -> pa.Table:
    """In the table's order, with the rows that were left out too."""
    results = [own for result in analysis.results for own in analysis.at_horizons(result)]
    return _table(analysis, results, np.arange(analysis.flow.n_read))


def rows_in_cell(analysis: Analysis, result: Result, cell: str) -> pa.Table:
    """The furthest from the cutoff first."""
    return _table(analysis, [result], CellRows(predictions_of(result), cell).positions())


def _table(analysis: Analysis, results: list[Result], rows: Array) -> pa.Table:
    table = analysis.table
    added = {result.score: _model_scores(result, rows) for result in results if result.is_model}
    for result in results:
        ending = f" ({result.score}{result.at_horizon})" if len(results) > 1 else ""
        added[f"prediction{ending}"], added[f"cell{ending}"] = _verdicts(analysis, result, rows)
    # Where names clash, the table's own columns keep theirs.
    wanted = [*table.names, "row", *added]
    number, *others = column_names(wanted, len(wanted), [])[len(table.names) :]
    columns = [table.row_numbers(rows), *table.take(range(len(table.names)), rows), *added.values()]
    return pa.table(columns, names=[number, *table.names, *others])


def _model_scores(result: Result, rows: Array) -> pa.Array:
    return pa.array(predictions_of(result).scores[rows], from_pandas=True)


def _verdicts(analysis: Analysis, result: Result, rows: Array) -> tuple[pa.Array, pa.Array]:
    """The prediction and the cell of each row."""
    codes = np.full(analysis.flow.n_read, LEFT_OUT, np.int8)
    sets = [result] if result.is_validation else in_each_set(analysis, result)
    for own in sets:
        predictions = predictions_of(own)
        codes[predictions.is_used] = CENSORED
        for code, cell in enumerate(CELL_SIDES):
            codes[predictions.in_cell(cell)] = code
    # The sets share a cutoff, so either one's predictions cover every row.
    codes, is_called = codes[rows], predictions.is_called[rows].view(np.int8)
    return (
        pa.DictionaryArray.from_arrays(is_called, ["negative", "positive"], mask=codes == LEFT_OUT),
        pa.DictionaryArray.from_arrays(codes, VERDICTS),
    )
