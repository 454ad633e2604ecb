import numpy as np
import pandas as pd
import pytest

import roc_core

FRAME = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 3)), columns=list("abc"))
FRAME = FRAME.assign(y=[0, 1] * 30, two=[0, 0, 1, 1] * 15, three=[0, 1, 2] * 20)


@pytest.mark.parametrize(
    ("options", "adjusted"),
    [
        ({"score": ["a", "b"], "group": "two"}, 0),
        ({"score": ["a", "b"], "fold": "three"}, 0),
        ({"score": ["a", "b"], "group": "three"}, 1),  # The groups' table
        ({"score": ["a", "b", "c"], "group": "two"}, 3),  # AUC, sensitivity and specificity
    ],
)
def test_only_a_family_of_several_pairs_has_holms_p(options, adjusted):
    assert repr(roc_core.analyze(FRAME, outcome="y", **options)).count("Holm p") == adjusted
