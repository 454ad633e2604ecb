import numpy as np
import pytest


def test_the_top_third_holds_two_of_three_positives(chart):
    _, perfect, curve = chart("gains").series
    assert perfect.x.tolist() == [0, 0.5, 1]
    assert np.interp([0.25, 0.4, 1], curve.x, curve.y) == pytest.approx([0.5, 2 / 3, 1])
