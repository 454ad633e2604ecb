import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score

import roc_core


def test_combine_is_the_commands_model(titanic):
    columns = ["Fare", "Sex", "Age"]
    found = roc_core.combine(titanic["Survived"], titanic[columns])
    whole = roc_core.analyze(titanic, outcome="Survived", model={"m": columns}).summary()
    assert (found.curve.auc, *found.curve.auc_interval()) == tuple(whole.loc[0, ["auc", "auc_low", "auc_high"]])
    rows = titanic.dropna(subset="Age").assign(Sex=lambda rows: rows["Sex"] == "male")
    theirs = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(rows[columns], rows["Survived"])
    assert [found.intercept, *found.terms["coefficient"]] == pytest.approx([*theirs.intercept_, *theirs.coef_[0]])
    assert (found.curve.n_dropped, np.isnan(found.probabilities).sum()) == (177, 177)
    assert roc_auc_score(rows["Survived"], found.probabilities[rows.index]) == pytest.approx(found.curve.auc)


@pytest.mark.parametrize("classes", [[0, 1, 2], ["B", "a", "c"], ["10", "2", "9"]])
def test_an_array_follows_scikit_learns_order_of_classes(classes):
    rng = np.random.default_rng(0)
    codes = rng.integers(3, size=120)
    y, scores = np.array(classes)[codes], rng.dirichlet([1, 1, 1], 120) + 0.3 * np.eye(3)[codes]
    scores /= scores.sum(axis=1, keepdims=True)
    found = roc_core.multiclass(y, scores)
    assert found.macro.estimate == pytest.approx(roc_auc_score(y, scores, multi_class="ovr"))
    assert (found.confusion_matrix == confusion_matrix(codes, scores.argmax(axis=1))).all()
    assert [curve.auc for curve in found.curves.values()] == pytest.approx(list(found.aucs.values()))
    by_name = roc_core.multiclass(y, pd.DataFrame(scores, columns=classes).iloc[:, ::-1])
    assert by_name.hand_till.interval == pytest.approx(found.hand_till.interval)


def test_many_classes_and_gaps():
    y = np.arange(600) % 200
    scores = np.eye(200)[y]
    scores[0, 5] = np.nan
    found = roc_core.multiclass(y, scores)
    assert (found.macro.estimate, found.n_dropped) == (1, 1)
    with pytest.raises(roc_core.Problem, match="200 classes"):
        roc_core.multiclass(y, scores[:, 1:])
