"""The lesson's row of subjects and its grid of pairs. Each part names the step that reaches it."""

import math
from itertools import pairwise
from typing import Any

from dash import html

from roc_core.ui.controls import Layout, aria, data
from roc_core.ui.panels.lesson_steps import NEGATIVES, POSITIVES, STEPS, SUBJECTS, Step, Subject

SIGNS = {"positive": "+", "negative": "−"}


def places(step: Step) -> dict[str, float]:
    """For the style sheet: how far the cutoff has come along the row, and the curve's point."""
    x, y = step.point
    return {"--passed": float(step.table.tp + step.table.fp) / len(SUBJECTS), "--x": x, "--y": y}


def _reached_with(subject: Subject) -> dict[str, Any]:
    return data(step=next(str(step.number) for step in STEPS if subject in step.passed))


def subject_row() -> Layout:
    cards = [
        html.Div(
            [html.B(subject.name), html.Span(subject.score), html.B(SIGNS[subject.side])],
            className=subject.side,
            role="img",
            **aria(label=f"{subject.name}: score {subject.score}, {subject.side}"),
            **_reached_with(subject),
        )
        for subject in SUBJECTS
    ]
    return html.Div(cards, className="subjects", role="group", **aria(label="Subjects, in order of score"))


def grid() -> Layout:
    cells = [_cell(positive, negative) for positive in reversed(POSITIVES) for negative in NEGATIVES]
    segments = [_segment(before, step) for before, step in pairwise(STEPS)]
    parts = [
        _axis("0", "Sensitivity", "1", className="upwards"),
        _names(POSITIVES, "row-names"),
        html.Div([*cells, *segments, html.I(className="point")], className="pairs"),
        _names(NEGATIVES, "column-names"),
        _axis("1", "Specificity", "0", className="across"),
    ]
    description = "The ROC curve on a grid, with a row for each positive and a column for each negative"
    sizes = {"--rows": len(POSITIVES), "--columns": len(NEGATIVES)}
    return html.Div(parts, className="pair-grid", style=sizes, role="img", **aria(label=description))


def _axis(*labels: str, className: str) -> Layout:
    return html.Div([html.Span(label) for label in labels], className=f"axis {className}")


def _names(subjects: tuple[Subject, ...], className: str) -> Layout:
    names = [html.B(own.name + SIGNS[own.side], className=own.side, **_reached_with(own)) for own in subjects]
    return html.Div(names, className=className)


def _cell(positive: Subject, negative: Subject) -> Layout:
    if positive.score > negative.score:
        sign, share = ">", "whole"
    elif positive.score == negative.score:
        sign, share = "=", "half"
    else:
        sign, share = "<", "none"
    return html.Div(f"{positive.name}{sign}{negative.name}", className=f"pair-cell {share}", **_reached_with(negative))


def _segment(before: Step, step: Step) -> Layout:
    """A bar that is turned about the point where it starts."""
    (x, y), (next_x, next_y) = before.point, step.point
    style = {
        "left": f"{x:.3%}",
        "bottom": f"{y:.3%}",
        "width": f"{math.dist(before.point, step.point):.3%}",
        "rotate": f"{-math.atan2(next_y - y, next_x - x):.4f}rad",
    }
    kind = "tie" if len(step.passed) > 1 else step.passed[0].side
    return html.I(className=f"segment {kind}", style=style, **data(step=str(step.number)))
