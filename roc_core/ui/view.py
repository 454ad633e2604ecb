"""What the browser holds and sends: a dataset's key, a Spec and the edits made since. Never the data."""

from dataclasses import asdict, dataclass, field
from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from roc_core.analysis.spec import Spec
from roc_core.common.options import options_of
from roc_core.problem import Problem
from roc_core.tables.reading import Reading

Value = str | bool | list[str] | None
Edit = tuple[str, Value]  # A control's id and its new value.
Props = dict[str, dict[str, Any]]  # By component id.


@dataclass(frozen=True)
class View:
    data: str
    spec: Spec = field(default_factory=Spec)


@dataclass(frozen=True)
class Request:
    """`columns` names the list of columns that the page already has, which can be long."""

    __pydantic_config__ = ConfigDict(str_max_length=10_000, extra="forbid")

    view: View | None = None
    edits: Annotated[list[Edit], Field(max_length=200)] = field(default_factory=list)
    columns: str = ""
    # Controls that choose what a tab or a dialog shows, without being part of the analysis.
    local: Annotated[dict[str, Value], Field(max_length=50)] = field(default_factory=dict)


_REQUEST = TypeAdapter(Request)


def request_from(sent: Any) -> Request:
    try:
        return _REQUEST.validate_python(sent)
    except ValidationError as error:
        first = error.errors()[0]
        if isinstance(problem := first.get("ctx", {}).get("error"), Problem):
            raise problem from None
        raise Problem("The page sent a setting that is not valid. Open the data again.") from None


def spec_from(values: dict[str, Any]) -> Spec:
    view = request_from({"view": {"data": "", "spec": values}}).view
    assert view is not None
    return view.spec


def changed(spec: Spec, **values: Any) -> Spec:
    """The spec with new values, checked as any from the browser are."""
    old = asdict(spec)
    reading = old["reading"] | {name: values.pop(name) for name in options_of(Reading) if name in values}
    return spec_from(old | values | {"reading": reading})


def merged(*parts: Props) -> Props:
    props: Props = {}
    for part in parts:
        for name, own in part.items():
            props[name] = props.get(name, {}) | own
    return props
