import pytest

from roc_core.analysis.analysis import analyze
from roc_core.analysis.spec import Spec
from roc_core.charts.catalogue import chart_of
from tests.tables.delimited.test_reader import table_of

# From the highest p down, the outcomes are 1, 1, 0, 1, 0, 0. The AUC of p is 8/9, and that of q is 1/9.
ROWS = "y,p,q\n1,0.9,0.1\n1,0.8,0.2\n0,0.6,0.4\n1,0.4,0.6\n0,0.3,0.7\n0,0.1,0.9\n"


@pytest.fixture
def chart():
    def chart(name, **options):
        spec = Spec().with_options(**{"outcome": "y", "score": ("p",), "cutoff": (("p", "0.6"),)} | options)
        return chart_of(analyze(table_of(ROWS), spec), name)

    return chart
