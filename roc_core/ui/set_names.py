"""The training and the validation set, as headings and as choices."""

from roc_core.analysis.spec import Spec
from roc_core.charts.chart import capitalised
from roc_core.common.formatting import shortened


def set_heading(spec: Spec, is_validation: bool) -> str:
    return capitalised(spec.names.of_set(is_validation))


def set_choices(spec: Spec, both: str) -> dict[str, str]:
    """For the option `sets`."""
    training, validation = (shortened(set_heading(spec, side), 40) for side in (False, True))
    return {"training": training, "validation": validation, "both": both}


def judged_choices(spec: Spec) -> dict[str, str]:
    """For the option `judge_on`."""
    sets = set_choices(spec, "")
    return {"held-out": sets["validation"], "choosing": sets["training"]}
