"""List or delete the shared links in the store."""

import argparse

from roc_core.printing import day, quoted, shortened
from roc_core.problem import Problem


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="One line for each link: key, day made, expiry, title. The default.")
    actions.add_parser("delete", help="Delete links.").add_argument(
        "keys", nargs="+", metavar="KEY", help="A key, or a whole link."
    )


def run(given: argparse.Namespace) -> None:
    from roc_core.store.links import Links
    from roc_core.store.shelf import configured_shelf

    links = Links(configured_shelf())
    if given.action != "delete":
        for link in links.listed():
            print(
                link.key,
                day(link.created),
                day(link.expires) if link.expires else "never",
                shortened(link.title, 200),
                sep="\t",
            )
        return
    found = {text: links.find(text.partition("#")[0].rpartition("/")[2]) for text in given.keys}
    if unknown := [text for text, link in found.items() if link is None]:
        raise Problem(f"There is no link {quoted(unknown[0])}. Nothing was deleted.")
    for link in filter(None, found.values()):
        links.delete(link)
        print(f"Deleted {link.key}")
