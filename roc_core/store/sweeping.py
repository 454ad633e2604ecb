"""Remove what has expired, and what a killed process left half-written."""

from roc_core.store.links import Links
from roc_core.store.shelf import FOLDERS, Shelf
from roc_core.store.uploads import KEPT_SECONDS

ABANDONED_AFTER_SECONDS = 3600


def sweep(shelf: Shelf) -> None:
    entries = {entry.name: entry for folder in FOLDERS for entry in shelf.objects.entries(folder)}
    for name, entry in entries.items():
        if name.endswith(".json"):
            if name.startswith("uploads/") and entry.age > KEPT_SECONDS:
                shelf.delete(name.removesuffix(".json"))
            continue
        stem = f"links/{name.rpartition('/')[2]}" if name.startswith("makers/") else name.removesuffix(".data")
        # The record is asked for again: a listing can miss one that is being renewed.
        record = f"{stem}.json"
        if record not in entries and entry.age > ABANDONED_AFTER_SECONDS and not shelf.objects.entry(record):
            shelf.objects.delete(name)
    links = Links(shelf)
    for link in links.listed():
        if link.has_expired:
            links.delete(link)
    shelf.objects.tidy(ABANDONED_AFTER_SECONDS)
