import pytest

from roc_core.problem import Problem
from tests.tables.values.test_numbers import read


@pytest.mark.parametrize(
    "cell",
    [
        *("0.7 H", "0.7L", "0.7 (H)", "*0.7", "0.7↑", "0.7 mg/L", "0.7mg/L H", "0,7 µg/L", "0.7 x10^9/L"),
        *("0.7 mL/min/1.73m2", "tensor(0.7)", "tensor([0.7], device='cuda:0')", "np.float32(7e-1)", "[0.7]"),
    ],
)
def test_one_number_with_something_around_it(cell):
    assert read("2", "3", cell).values.tolist() == [2, 3, 0.7]


@pytest.mark.parametrize("cell", ["[0.3, 0.7]", "[1,5]", "P001", "2a", "1st", "5k", "1+", "3 days ago", "12:30"])
def test_what_holds_more_is_a_word(cell):
    assert read("2", "3", cell).words == (cell,)


@pytest.mark.parametrize("cells", [("1 mg/L", "2 mg/dL"), ("500 mL", "600 mL", "1.1 L"), ("5%", "1 g/L")])
def test_two_units_are_refused(cells):
    with pytest.raises(Problem, match="one unit"):
        read(*cells)
