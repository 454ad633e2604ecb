"""Which methods the intervals and tests rest on, so that no text names DeLong where a design replaced his."""

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons


def is_linearized(analysis: Analysis) -> bool:
    """Equal weights, or nobody censored by any horizon, leave independent subjects and DeLong's variance."""
    study = analysis.spec.study
    if study.cluster:
        return True
    if not (study.weight or study.time):
        return False
    sets = (False, True) if study.validation else (False,)
    return any(own.summary.is_weighted for held in sets for own in Comparisons(analysis, held).curves)


def auc_test_name(analysis: Analysis) -> str:
    return "test, linearised variance" if is_linearized(analysis) else "DeLong test"


def proportion_method_name(analysis: Analysis) -> str:
    return (
        "Wilson's method" if analysis.spec.inference.proportion_interval == "wilson" else "the Clopper-Pearson method"
    )
