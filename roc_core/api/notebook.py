"""How results look in a notebook."""

import base64
from collections.abc import Iterable, Sequence
from html import escape

from roc_core.analysis.analysis import Analysis
from roc_core.api.result_frames import all_curves, comparisons_frame, curve_name, ranking_frame
from roc_core.api.sources import Findings
from roc_core.charts.catalogue import chart_of
from roc_core.charts.matplotlib_renderer import rendered
from roc_core.common.formatting import fixed, p_value, percent, share, span
from roc_core.report.readout import weighted_words
from roc_core.report.writers.json import as_dict
from roc_core.stats.inference.intervals import Estimate

RANKED_SHOWN = 10


def as_html(findings: Findings) -> str:
    parts = _analysis(findings.analysis) if findings.analysis else []
    if findings.ranking:
        top = ranking_frame(findings.ranking).head(RANKED_SHOWN)
        rows = [[r.Index, _interval(Estimate(r.auc, r.low, r.high)), p_value(r.q)] for r in top.itertuples()]
        parts.append(_table([f"Column ({len(top)} of {len(findings.ranking.names):,})", "AUC (CI)", "q"], rows))
    # Names can hold $, which Jupyter would set as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _analysis(analysis: Analysis) -> list[str]:
    level = f"({share(analysis.spec.inference.confidence)} CI)"
    parts = [f"<p>Positive: <b>{escape(analysis.positive)}</b>. Negative: <b>{escape(analysis.negative)}</b>.</p>"]
    header = ["Curve", "Positive", "Negative", f"AUC {level}", "Called positive when", "Sensitivity", "Specificity"]
    parts.append(_table(header, _curve_rows(analysis)))
    if weighted := weighted_words(analysis.active):
        parts.append(f"<p>{escape(weighted)}</p>")
    tests = [
        [
            test.first,
            test.second,
            _interval(Estimate(test.difference, test.difference_low, test.difference_high)),
            p_value(test.p_adjusted),
        ]
        for test in comparisons_frame(analysis).itertuples()
    ]
    if tests:
        is_adjusted = max(len(analysis.results), len(analysis.flow.groups)) > 2
        parts.append(
            _table(["First", "Second", f"Difference in AUC {level}", "p (Holm)" if is_adjusted else "p"], tests)
        )
    image = base64.b64encode(rendered(chart_of(analysis, "roc"), analysis.spec, "png", dpi=240)).decode()
    parts.append(f'<img alt="ROC curve" width="420" src="data:image/png;base64,{image}">')
    return parts + [f"<div><small>{escape(note)}</small></div>" for note in as_dict(analysis)["notes"]]


def _curve_rows(analysis: Analysis) -> Iterable[list[str]]:
    for result in all_curves(analysis):
        summary, rates = result.summary, result.rates_at(result.cutoff)
        sizes = f"{summary.n_positive:,}", f"{summary.n_negative:,}"
        shown = (percent(float(rates[name].estimate)) for name in ("sensitivity", "specificity"))
        yield [curve_name(result), *sizes, _interval(result.auc), result.condition, *shown]


def _interval(found: Estimate) -> str:
    return f"{fixed(found.estimate)} ({span(*map(fixed, found.interval))})"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return f'<table style="margin-left: 0"><thead>{line("th", header)}</thead><tbody>{body}</tbody></table>'
