import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import norm
from sklearn.metrics import confusion_matrix, roc_auc_score

from roc_core.stats.curve.curve import Curve
from roc_core.stats.design.design import Design
from roc_core.stats.inference.paired import PairedScores
from roc_core.stats.models.averaged import ClassAverages, fold_aucs, fold_differences


def study(rng, rows):
    classes = np.concatenate([np.arange(3), rng.choice(3, rows - 3, p=[0.15, 0.25, 0.6])])
    return classes, softmax(rng.normal(size=(rows, 3)) + np.eye(3)[classes] * [2, 1, 1.5], axis=1)


def averages(classes, scores, **design):
    return ClassAverages(-scores.T, classes, Design(classes == 0, **design), "wilson", 0.95)


def test_the_averages_equal_scikit_learns():
    classes, scores = study(np.random.default_rng(0), 200)
    found = averages(classes, scores)
    for ours, how, average in (
        (found.macro, "ovr", "macro"),
        (found.weighted, "ovr", "weighted"),
        (found.hand_till, "ovo", "macro"),
    ):
        assert ours.estimate == pytest.approx(roc_auc_score(classes, scores, multi_class=how, average=average))
    assert (found.confusion_matrix == confusion_matrix(classes, scores.argmax(axis=1))).all()


def test_counts_and_clusters_stand_for_their_rows():
    classes, scores = study(np.random.default_rng(1), 150)
    counts = np.arange(150) % 3 + 1
    plain, counted = averages(classes, scores), averages(classes, scores, counts=counts)
    expanded = averages(classes.repeat(counts), scores.repeat(counts, axis=0))
    copies = averages(classes.repeat(4), scores.repeat(4, axis=0), clusters=np.arange(150).repeat(4))
    for name in ("macro", "weighted", "hand_till"):
        assert getattr(counted, name).interval == pytest.approx(getattr(expanded, name).interval, abs=5e-4)
        assert getattr(copies, name).interval == pytest.approx(getattr(plain, name).interval, abs=1e-3)


def test_the_averages_intervals_cover():
    rng = np.random.default_rng(0)
    truth, found = averages(*study(rng, 200_000)), [averages(*study(rng, 80)) for _ in range(500)]
    for name in ("macro", "weighted", "hand_till"):
        true, intervals = getattr(truth, name).estimate, [getattr(own, name) for own in found]
        assert 0.93 <= np.mean([own.low <= true <= own.high for own in intervals]) <= 0.985


def test_folds_average_their_curves_and_their_variances():
    rng = np.random.default_rng(0)
    y, folds = np.arange(200) % 3 == 0, np.arange(200) % 5
    a = rng.normal(size=200) + y + 3 * folds  # Each fold has a scale of its own.
    curves = [Curve.of(y[folds == fold], a[folds == fold]) for fold in range(5)]
    found = fold_aucs(-a, Design(y), folds, 6, "wald", 0.95)
    assert found.aucs == pytest.approx([*(curve.auc for curve in curves), np.nan], nan_ok=True)
    error = sum(curve.auc_variance for curve in curves) ** 0.5 / 5
    assert found.auc.interval == pytest.approx(norm.interval(0.95, np.nanmean(found.aucs), error))
    (same, flat, _) = fold_differences(PairedScores(Design(y), [-a, 3 * folds - a, 0 * a]), folds, 6, 0.95)
    assert (same.difference.estimate, same.p) == (0, 1)
    assert flat.difference.interval == pytest.approx(np.array(found.auc.interval) - 0.5)
