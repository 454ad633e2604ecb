"""All that the command does, from Python."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roc_core.analysis import analysis as core
from roc_core.analysis.display import CHARTS, Display
from roc_core.analysis.names import Names
from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.api import notebook, result_frames
from roc_core.api.keywords import naming_the_keyword, reading_of, spec_of
from roc_core.api.names import check_name
from roc_core.api.sources import Findings, Source, findings_of, source_and_options, writers_for
from roc_core.charts.catalogue import chart_of
from roc_core.charts.matplotlib_renderer import draw_on
from roc_core.common import cache
from roc_core.common.formatting import listed
from roc_core.common.options import declared
from roc_core.problem import Problem
from roc_core.report import gate
from roc_core.report.exports import EXPORTS
from roc_core.report.readout import CELLS
from roc_core.report.saving import save_all
from roc_core.report.sections.journal import journal_table
from roc_core.report.writers.json import as_dict, as_json
from roc_core.report.writers.terminal import as_text

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@cache.holding()
def analyze(data: Any, /, *, rank: bool = False, fail_below: float | None = None, **options: Any) -> "Analysis":
    """Analyse a table, as `roc-explorer analyze` does.

    Parameters
    ----------
    data : data frame, path or address
        A pandas, Polars or Arrow frame, or any file that the command reads.
    rank : bool
        Also rank all numeric columns by AUC. This needs no `score`.
    fail_below : float, optional
        Raise `AucTooLow` if a score's AUC is lower: on the validation set, if there is one. Exports are saved first.
    **options
        The command's options, with underscores. Give a list for one that is repeatable, and a dict for
        COLUMN=VALUE. An export, such as `report="report.html"`, is saved at once.

    Returns
    -------
    Analysis
        Later changes to the frame or the file do not alter it.

    Examples
    --------
    >>> analysis = roc_core.analyze(frame, outcome="Survived", score=["Fare", "Age"], where={"Pclass": [1, 2]})
    >>> analysis.summary()["score"].tolist()
    ['Fare', 'Age']
    """
    for name in options:
        check_name(name, [*OPTIONS, *EXPORTS, "rank", "fail_below"], "option")
    gate.check_least_auc(fail_below)
    paths = {what: Path(path).expanduser() for what in EXPORTS if (path := options.pop(what, None))}
    with naming_the_keyword():
        source, options = source_and_options(data, options)
        writers = writers_for(paths, source)
        findings = findings_of(
            source,
            reading_of(options),
            lambda table: spec_of(options, table, Spec()),
            rank=rank,
            needs_score=bool(paths) or fail_below is not None,
        )
        if findings.analysis:
            save_all({path: write(findings.analysis, source.name) for path, write in writers.items()})
    if findings.analysis and fail_below is not None:
        gate.fail_below(findings.analysis, fail_below)
    return Analysis(source, findings)


class Analysis:
    """What `analyze` found. It prints as the command does, and shows as a table and a curve in Jupyter."""

    def __init__(self, source: Source, findings: Findings) -> None:
        self._source, self._findings = source, findings

    @cache.holding()
    def __repr__(self) -> str:
        return as_text(self._findings.analysis, self._findings.ranking)

    @cache.holding()
    def _repr_html_(self) -> str:
        return notebook.as_html(self._findings)

    @cache.holding()
    def to_dict(self) -> dict[str, Any]:
        """Every result, as plain data.

        Returns
        -------
        dict
            What the command prints with `--json`.

        Examples
        --------
        >>> analysis.to_dict()["curves"][0]["n_positive"]
        342
        """
        return as_dict(self._findings.analysis, self._findings.ranking)

    @cache.holding()
    def summary(self) -> "pd.DataFrame":
        """The AUC, the cutoff and its rates, with a row for each curve.

        Returns
        -------
        pandas.DataFrame
            `group` is missing for the curve of all groups. With `test`, `set` is "training" or "validation".
            Each estimate is followed by its interval, such as `auc_low` and `auc_high`.

        Examples
        --------
        >>> analysis.summary()[["score", "auc", "sensitivity"]].round(2).shape
        (2, 3)
        """
        return result_frames.curves_frame(self._analysis())

    @cache.holding()
    def journal_table(self, **options: Any) -> "pd.DataFrame":
        """The table that journals print, as text. `summary` has the numbers.

        Parameters
        ----------
        **options
            Those that change only what is shown, such as `extra`, `label` and `unit`.

        Returns
        -------
        pandas.DataFrame
            A row for each curve. The footnotes are in `attrs["footnotes"]`.

        Examples
        --------
        >>> analysis.journal_table(extra="youden").columns[-3:].tolist()
        ['PPV', 'NPV', 'Youden index']
        """
        import pandas as pd

        table = journal_table(self._shown(options))
        frame = pd.DataFrame(table.rows, columns=table.header)
        frame.attrs["footnotes"] = list(table.footnotes)
        return frame

    @cache.holding()
    def rows(self, cell: str | None = None, **options: Any) -> "pd.DataFrame":
        """The table's rows, with each one's prediction and cell of the 2x2 table.

        Parameters
        ----------
        cell : {"tp", "fp", "fn", "tn"}, optional
            Only that cell's rows, the furthest from the cutoff first. By default every row, in the table's order.
        **options
            For a cell: `active` names the score, and `sets="validation"` takes the validation set's rows.

        Returns
        -------
        pandas.DataFrame
            As `--rows` writes. `row` counts from 1 in a frame, and as the spreadsheet does in a file.

        Examples
        --------
        >>> len(analysis.rows("fn"))
        76
        """
        if cell is not None:
            check_name(cell, CELLS, "cell")
        return result_frames.rows_frame(self._shown(options), cell)

    @cache.holding()
    def comparisons(self) -> "pd.DataFrame":
        """DeLong's tests between scores and between groups.

        Returns
        -------
        pandas.DataFrame
            A row for each pair. `difference` is the AUC of `first` minus that of `second`.

        Examples
        --------
        >>> analysis.comparisons()[["first", "second"]].values.tolist()
        [['Fare', 'Age']]
        """
        return result_frames.comparisons_frame(self._analysis())

    def ranking(self) -> "pd.DataFrame":
        """Every numeric column as a score. It needs `rank=True`.

        Returns
        -------
        pandas.DataFrame
            As `roc_core.rank` gives.

        Examples
        --------
        >>> roc_core.analyze(frame, outcome="Survived", rank=True).ranking().index[0]
        'Fare'
        """
        if self._findings.ranking is None:
            raise Problem("The columns were not ranked. Give analyze rank=True.")
        return result_frames.ranking_frame(self._findings.ranking)

    @cache.holding()
    def plot(self, name: str | None = None, ax: "Axes | None" = None, **options: Any) -> "Axes":
        """Draw a chart.

        Parameters
        ----------
        name : str, optional
            Any that `--chart` takes, such as "scores" or "precision". By default the `chart` option: "roc".
        ax : matplotlib.axes.Axes, optional
            By default, those of a new figure.
        **options
            Those that change only what is shown, such as `active`, `axis`, `marks` and `style`.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> analysis.plot("roc", ax=ax, axis="fpr").get_ylabel()
        'Sensitivity'
        """
        analysis = self._shown(options)
        name = analysis.spec.display.chart if name is None else name
        check_name(name, CHARTS, "chart")
        return draw_on(ax, chart_of(analysis, name), analysis.spec)

    @cache.holding()
    def save(self, path: str | os.PathLike[str], what: str | None = None, **options: Any) -> Path:
        """Write an export.

        Parameters
        ----------
        path : path
            Its ending gives the format.
        what : str, optional
            "figure", "table", "rows", "summary", "methods", "report", "reproduce" or "json". By default the ending
            decides: a .csv file is the table of every cutoff and a .docx file the report, unless its name holds
            "summary".
        **options
            Those that change only what is shown, such as `chart`, `size` and `dpi`.

        Returns
        -------
        pathlib.Path

        Examples
        --------
        >>> analysis.save("scores.svg", chart="scores").name
        'scores.svg'
        """
        path = Path(path).expanduser()
        what = what or _export_for(path)
        check_name(what, [*EXPORTS, "json"], "export")
        if what == "json":
            self._source.check_spared(path)
            save_all({path: [as_json(self._findings.analysis, self._findings.ranking).encode()]})
        else:
            write = writers_for({what: path}, self._source)[path]
            save_all({path: write(self._shown(options), self._source.name)})
        return path

    def _analysis(self) -> core.Analysis:
        if self._findings.analysis is None:
            raise Problem("No score was analysed. Give analyze a score, or see ranking().", "score")
        return self._findings.analysis

    def _shown(self, options: dict[str, Any]) -> core.Analysis:
        analysis = self._analysis()
        for name in options:
            check_name(name, declared(Display) | declared(Names), "display option")
        if not options:
            return analysis
        with naming_the_keyword():
            return core.analyze(analysis.table, spec_of(options, analysis.table, analysis.spec))


def _export_for(path: Path) -> str:
    ending = path.suffix[1:].lower()
    if ending == "json":
        return "json"
    # The rows may be confidential, so a file's name alone never asks for them.
    fitting = [what for what, export in EXPORTS.items() if ending in export.writers and what != "rows"]
    if not fitting:
        endings = dict.fromkeys(f".{known}" for export in EXPORTS.values() for known in export.writers)
        raise Problem(f"The file's name must end in {listed([*endings, '.json'], most=len(endings) + 1, last='or')}.")
    usual = "report" if "report" in fitting else fitting[0]
    return next((what for what in fitting if what in path.stem.lower()), usual)
