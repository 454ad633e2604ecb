"""Every public function and method is documented, with an example that runs."""

import doctest
import inspect

import pytest
from matplotlib.figure import Figure

import roc_core

MEMBERS = [getattr(roc_core, name) for name in roc_core.__all__]
METHODS = [own for kind in filter(inspect.isclass, MEMBERS) for own in vars(kind).values()]
PUBLIC = [own for own in MEMBERS + METHODS if inspect.isfunction(own) and not own.__name__.startswith("_")]


@pytest.mark.parametrize("function", PUBLIC, ids=lambda function: function.__qualname__)
def test_parameters_returns_and_example(function, titanic, tmp_path, monkeypatch):
    text = inspect.getdoc(function)
    described = {line.partition(" : ")[0].lstrip("*") for line in text.partition("Parameters\n")[2].splitlines()}
    assert set(inspect.signature(function).parameters) - {"self"} <= described
    assert "Returns\n" in text
    monkeypatch.chdir(tmp_path)
    names = {
        "roc_core": roc_core,
        "frame": titanic,
        "curve": roc_core.roc(titanic["Survived"], titanic["Fare"]),
        "analysis": roc_core.analyze(titanic, outcome="Survived", score=["Fare", "Age"]),
        "ax": Figure().add_subplot(),
    }
    example = doctest.DocTestParser().get_doctest(text, names, function.__name__, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert attempted and not failed
