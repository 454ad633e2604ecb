"""The dashboard on a caller's own data, in a notebook or a browser."""

import sys
import webbrowser
from contextlib import suppress
from html import escape
from typing import TYPE_CHECKING, Any, Self

from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.analysis.spec_check import with_table_names
from roc_core.analysis.suggestions import suggested
from roc_core.api.keywords import naming_the_keyword, reading_of, spec_of
from roc_core.api.names import check_name
from roc_core.api.sources import source_and_options
from roc_core.problem import Problem
from roc_core.tables.table import Table
from roc_core.ui.datasets import FRESH

if TYPE_CHECKING:
    from roc_core.ui.server.private import PrivateServer


def explore(data: Any, /, *, show: str | None = "auto", height: int = 820, **options: Any) -> "Explorer":
    """Open the dashboard on your data. It is served on this computer only, at a secret address.

    Parameters
    ----------
    data : data frame, path or address
        As for `analyze`.
    show : {"auto", "inline", "browser", None}
        "auto" is inline in Jupyter, and a browser elsewhere; a script then waits for Ctrl+C. None only serves it.
    height : int
        Of the inline page, in pixels.
    **options
        The view that it opens with, as for `analyze`. An outcome and a score are suggested if not given.

    Returns
    -------
    Explorer
        It serves until it is closed or Python ends.

    Examples
    --------
    >>> with roc_core.explore(frame, outcome="Survived", score="Fare", show=None) as explorer:
    ...     explorer.url.startswith("http://127.0.0.1:")
    True
    """
    from roc_core.ui.server.private import PrivateServer

    for name in options:
        check_name(name, [*OPTIONS, "show", "height"], "option")
    if show is not None:
        check_name(show, ("auto", "inline", "browser"), "display")
    if show == "inline" and not _is_notebook():
        raise Problem('There is no notebook to show it in. Use show="browser".')
    with naming_the_keyword():
        source, options = source_and_options(data, options)
        spec = _first_view(options, source.read(reading_of(options)))
    server = PrivateServer(source.name, source.read, spec)
    explorer = Explorer(server)
    if show == "inline" or (show == "auto" and _is_notebook()):
        _show_inline(server.url, height)
    elif show is not None:
        print(f"ROC Explorer is at {server.url}", flush=True)
        webbrowser.open(server.opening_page().as_uri())
        if show == "auto" and not (hasattr(sys, "ps1") or sys.flags.interactive):
            print("Ctrl+C stops it.", flush=True)
            with explorer, suppress(KeyboardInterrupt):
                server.wait()
    return explorer


class Explorer:
    """A running dashboard. `url` is its secret address. A `with` block closes it at the end."""

    def __init__(self, server: "PrivateServer") -> None:
        self._server, self.url = server, server.url

    def __repr__(self) -> str:
        return f"<Explorer: {'serving until close()' if self._server.is_serving else 'closed'}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop serving, and delete the uploads and links made in it.

        Returns
        -------
        None

        Examples
        --------
        >>> explorer = roc_core.explore(frame, show=None)
        >>> explorer.close()
        >>> explorer
        <Explorer: closed>
        """
        self._server.close()


def _first_view(options: dict[str, Any], table: Table) -> Spec:
    """A wrong column is refused here. What the page can ask, such as which class is positive, is left to it."""
    spec, guess = spec_of(options, table, FRESH), suggested(FRESH, table)
    outcome = spec.study.outcome or guess.study.outcome
    scores = spec.scores.columns or tuple(name for name in guess.scores.columns if name != outcome)
    if spec.study.outcome is None and outcome in scores:
        outcome = None
    spec = spec.with_options(outcome=outcome, score=scores)
    return with_table_names(spec, table, needs_score=False) if outcome else spec


def _is_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _show_inline(url: str, height: int) -> None:
    page = (
        f'<iframe src="{escape(url)}" title="ROC Explorer" width="100%" height="{int(height)}" '
        'style="border: 0" allow="clipboard-write"></iframe>'
        f'<a href="{escape(url)}" target="_blank" rel="noreferrer">Open in a tab of its own</a>'
    )
    sys.modules["IPython"].display.display({"text/html": page, "text/plain": "ROC Explorer"}, raw=True)
