"""What the browser holds and sends: a dataset's key, a Spec and the edits made since. Never the data."""

from dataclasses import asdict, dataclass, field
from typing import Annotated, Any

from pydantic import ConfigDict, Field, PlainValidator, TypeAdapter, ValidationError

from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import dumped, loaded
from roc_core.problem import Problem

Value = str | bool | list[str] | None
Edit = tuple[str, Value]  # A control's id and its new value.
Props = dict[str, dict[str, Any]]  # By component id.


def _loaded(sent: object) -> Spec:
    if not isinstance(sent, dict):
        raise ValueError
    return loaded(sent)


@dataclass(frozen=True)
class Draft:
    """How far the set-up has got. It is no part of the analysis, so links and exports do not hold it."""

    is_score_suggested: bool = False
    is_reviewing: bool = False  # The set-up screen was asked for.
    model: str | None = None  # The one whose editor is open. It may have no column yet.
    is_matching: bool = False  # The editor of each class's column is open.
    # These are half done, and the next edit drops them.
    adding: str | None = None  # An option whose row in the side bar has no column yet.
    splitting: tuple[str, str] | None = None  # An option, and the column of measurements that was picked for it.
    class_columns: tuple[str, ...] | None = None  # Those picked so far.


@dataclass(frozen=True)
class View:
    data: str
    spec: Annotated[Spec, PlainValidator(_loaded)] = field(default_factory=Spec)
    draft: Draft = field(default_factory=Draft)

    def as_sent(self) -> dict[str, Any]:
        return {"data": self.data, "spec": dumped(self.spec), "draft": asdict(self.draft)}


@dataclass(frozen=True)
class Request:
    """`columns` names the list of columns that the page already has, which can be long.

    `links` are the keys of the shared data that this browser has opened, which its list of data leads back to.
    """

    __pydantic_config__ = ConfigDict(str_max_length=10_000, extra="forbid")

    view: View | None = None
    edits: Annotated[list[Edit], Field(max_length=200)] = field(default_factory=list)
    columns: str = ""
    links: Annotated[list[str], Field(max_length=10)] = field(default_factory=list)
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


def merged(*parts: Props) -> Props:
    props: Props = {}
    for part in parts:
        for name, own in part.items():
            props[name] = props.get(name, {}) | own
    return props
