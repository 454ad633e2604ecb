import pytest


def test_each_score_has_a_row_that_holds_its_interval(chart):
    found = chart("forest", score=("p", "q"))
    chance, *points = found.series
    assert chance.x.tolist() == [0.5, 0.5]
    assert list(found.y.ticks) == [(0, "p"), (1, "q")]
    assert [point.x[0] for point in points] == pytest.approx([8 / 9, 1 / 9])
    for row, point in enumerate(points):
        assert point.y[0] == row
        assert found.x.start <= point.low[0] < point.x[0] < point.high[0] <= found.x.end
