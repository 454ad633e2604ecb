"""Remove what has expired, and what a killed process left half-written."""

from contextlib import suppress

from roc_core.problem import Problem
from roc_core.store.links import Links
from roc_core.store.names import key_of
from roc_core.store.objects import Entry
from roc_core.store.records import RecordStore
from roc_core.store.uploads import KEPT_SECONDS

ABANDONED_AFTER_SECONDS = 3600


def sweep(store: RecordStore) -> None:
    """An object that cannot be read or removed stops nothing. The last such error is raised at the end."""
    entries = store.quota.recount()
    names = {entry.name for entry in entries}
    failure = None
    for entry in entries:
        try:
            if entry.name.endswith(".json"):
                _remove_if_expired(store, entry)
            elif _record_of(entry.name) not in names:
                _remove_if_abandoned(store, entry)
        except OSError as error:
            failure = error
    store.objects.tidy(ABANDONED_AFTER_SECONDS)
    if failure:
        raise failure


def _remove_if_expired(store: RecordStore, record: Entry) -> None:
    if record.name.startswith("links/"):
        links = Links(store)
        with suppress(Problem):  # Its expiry cannot be read, so it is left to the operator.
            if (link := links.find(key_of(record.name))) and link.has_expired:
                links.delete(link)
    elif record.age > KEPT_SECONDS:
        # It may have been used since the listing.
        latest = store.objects.entry(record.name)
        if latest and latest.age > KEPT_SECONDS:
            store.delete(record.name.removesuffix(".json"))


def _remove_if_abandoned(store: RecordStore, entry: Entry) -> None:
    # The record is asked for again: a listing can miss one that is being written.
    if entry.age > ABANDONED_AFTER_SECONDS and not store.objects.entry(_record_of(entry.name)):
        store.objects.delete(entry.name)


def _record_of(name: str) -> str:
    """The record that this object belongs to. No record has the name that a partial file gives."""
    stem = f"links/{name.rpartition('/')[2]}" if name.startswith("makers/") else name.removesuffix(".data")
    return f"{stem}.json"
