"""List or delete the shared links in the store."""

import argparse
from datetime import UTC, datetime

from roc_core.common.formatting import quoted, shortened
from roc_core.problem import Problem


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser(
        "list", help="One line for each link: key, time made, expiry, title. Times are local. The default."
    )
    actions.add_parser("delete", help="Delete links.").add_argument(
        "keys", nargs="+", metavar="KEY", help="A key, or a whole link."
    )


def run(given: argparse.Namespace) -> None:
    from roc_core.store.links import Links
    from roc_core.store.records import configured_store

    links = Links(configured_store())
    if given.action != "delete":
        keys, readable = links.stored_keys(), links.listed()
        for link in readable:
            expiry = _local_time(link.expires) if link.expires else "never"
            print(link.key, _local_time(link.created), expiry, shortened(link.title, 200), sep="\t")
        for key in sorted(set(keys) - {link.key for link in readable}):
            print(key, "unknown", "unknown", "(its record cannot be read)", sep="\t")
        return
    named = {text: text.partition("#")[0].rpartition("/")[2] for text in given.keys}
    if unknown := [text for text, key in named.items() if not links.exists(key)]:
        raise Problem(f"There is no link {quoted(unknown[0])}. Nothing was deleted.")
    for key in named.values():
        links.delete_key(key)
        print(f"Deleted {key}")


def _local_time(seconds: float) -> str:
    """With its offset from UTC, since a server's zone is often not its operator's."""
    return datetime.fromtimestamp(seconds, UTC).astimezone().isoformat(" ", "minutes")
