import json

from roc_core.analysis.analysis import analyze
from roc_core.analysis.spec import Spec
from roc_core.report.writers.json import as_dict, as_json
from tests.tables.delimited.test_reader import table_of


def test_the_dict_is_the_json_in_plain_types():
    analysis = analyze(table_of("y,s\n0,1\n1,2\n0,3\n1,4\n"), Spec().with_options(outcome="y", score=("s",)))
    assert repr(as_dict(analysis)) == repr(json.loads(as_json(analysis)))
