"""Three or more classes: the offer to judge each against the rest, and the editor of each class's column."""

from contextlib import suppress
from dataclasses import replace

from dash import html

from roc_core.analysis.options import MOST_CLASSES
from roc_core.common.formatting import quoted, shortened
from roc_core.common.labels import Label
from roc_core.problem import Problem
from roc_core.ui.class_columns import FEWEST_CLASSES, matched, with_classes
from roc_core.ui.controls import Layout, aria, button, select, texts
from roc_core.ui.measurements import holds_numbers
from roc_core.ui.panels.questions import card
from roc_core.ui.score_edits import with_scores
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value

MOST_OFFERED = 200
MOST_BUTTONS = 24
TITLE = "Each class against the rest"


def layout() -> list[Layout]:
    editor = [html.Div(id="class-columns"), button("Done", ("match-classes", False), className="")]
    links = [button("Match columns", ("match-classes", True)), button("Two classes only", ("two-classes", ""))]
    return [
        html.Div(editor, id="class-editor", className="editor", role="group", hidden=True, **aria(label=TITLE)),
        html.Div(links, id="class-links", hidden=True),
        button(f"{TITLE}…", ("each-class", ""), id="each-class", className="link starter", hidden=True),
    ]


def props(state: PageState) -> Props:
    is_on, is_open = bool(state.spec.scores.classes), state.draft.is_matching
    return {
        "each-class": {"hidden": not _is_offered(state)},
        "class-links": {"hidden": is_open or not is_on},
        "class-editor": {"hidden": not is_open},
        "class-columns": {"children": _lists(state) if is_open and state.is_readable else []},
    }


def _labels(state: PageState) -> list[Label]:
    with suppress(Problem):
        if outcome := state.spec.study.outcome:
            return state.labels(outcome, "outcome")
    return []


def _is_offered(state: PageState) -> bool:
    if state.spec.scores.classes or state.draft.is_matching or state.spec.study.time:
        return False
    return len(_labels(state)) >= FEWEST_CLASSES


def _candidates(state: PageState) -> list[str]:
    table, study = state.table, state.spec.study
    taken = {*study.label_columns, *study.number_columns, *study.cluster}
    names = [name for name in table.names[:MOST_OFFERED] if name not in taken and holds_numbers(table, name)]
    return list(dict.fromkeys([*names, *state.spec.scores.columns]))


def _lists(state: PageState) -> list[Layout]:
    choices = {"": "None"} | {name: shortened(name) for name in _candidates(state)}
    classes = dict(state.spec.scores.classes)
    return [
        select(f"class-column-{position}", shortened(label.name) or " ", choices, value=classes.get(label.name, ""))
        for position, label in enumerate(_labels(state)[:MOST_CLASSES])
    ]


def offer(state: PageState) -> list[Layout]:
    """For the set-up screen, beside its question of which class is positive."""
    if not (state.problem and state.problem.option in ("positive", "negative", "score") and _is_offered(state)):
        return []
    return [card("Or is there a score for each class?", button(TITLE, ("each-class", ""), className=""))]


def is_asking(state: PageState) -> bool:
    """While the editor is open and a class has no column."""
    return state.draft.is_matching and bool(_unmatched(state))


def _unmatched(state: PageState) -> list[str]:
    return [label.name for label in _labels(state) if label.name not in dict(state.spec.scores.classes)]


def question(state: PageState) -> Layout:
    label, taken = _unmatched(state)[0], state.spec.scores.columns
    names = [name for name in _candidates(state) if name not in taken][:MOST_BUTTONS]
    buttons = [button(shortened(name, 40), ("class-score", [label, name]), className="") for name in names]
    if len(taken) >= FEWEST_CLASSES:
        buttons.append(button("None: leave out the classes without one", ("match-classes", False), className=""))
    return card(f"Which column is the score for {shortened(label)}?", *buttons, button("Cancel", ("two-classes", "")))


def _each_class(state: PageState, _: Value) -> PageState:
    labels, outcome = _labels(state), str(state.spec.study.outcome)
    if not FEWEST_CLASSES <= len(labels) <= MOST_CLASSES:
        raise Problem(
            f"Outcome {quoted(outcome)} has {len(labels):,} classes, and the page takes from {FEWEST_CLASSES} to "
            f"{MOST_CLASSES}. In Python, roc_core.multiclass takes more."
        )
    if state.spec.scores.models:
        raise Problem("A score for each class cannot be combined with a model. Remove the model first.")
    if len(_candidates(state)) < FEWEST_CLASSES:
        raise Problem("This needs a column of scores for each class, such as p_cat, p_dog and p_fox.")
    found = matched(state.table, outcome, labels)
    started = replace(state, spec=with_classes(state.spec, found))
    return started.with_draft(is_matching=len(found) < len(labels), is_score_suggested=False, model=None)


def _match(state: PageState, label: str, column: str) -> PageState:
    """A column that another class has changes places with this class's own."""
    before = dict(state.spec.scores.classes)
    after = {own: before.get(label, "") if name == column else name for own, name in before.items()} | {label: column}
    classes = {own.name: after[own.name] for own in _labels(state) if after.get(own.name)}
    return replace(state, spec=with_classes(state.spec, classes))


def _list_editor(position: int) -> Editor:
    def edit(state: PageState, column: Value) -> PageState:
        labels = _labels(state)
        return _match(state, labels[position].name, str(column or "")) if position < len(labels) else state

    return edit


def _answer(state: PageState, value: Value) -> PageState:
    state = _match(state, *texts(value, 2))
    return state.with_draft(is_matching=bool(_unmatched(state)))


def _two_classes(state: PageState, _: Value) -> PageState:
    """The class on the slider stays, against the rest."""
    spec, active = state.spec, state.spec.active_score
    if active and (label := spec.scores.class_of(active)) is not None:
        others = tuple(own.name for own in _labels(state) if own.name != label)
        spec = with_scores(spec, [active]).with_options(class_score=(), positive=(label,), negative=others)
    return replace(state, spec=spec).with_draft(is_matching=False)


EDITORS: dict[str, Editor] = {
    "each-class": _each_class,
    "class-score": _answer,
    "match-classes": lambda state, is_open: state.with_draft(is_matching=is_open is True),
    "two-classes": _two_classes,
    **{f"class-column-{position}": _list_editor(position) for position in range(MOST_CLASSES)},
}
