"""The buttons in an answer, which carry their own edits."""

import json


def buttons(node):
    """The edits of each button in a part of an answer, by its label."""
    if isinstance(node, list):
        return {label: edits for child in node for label, edits in buttons(child).items()}
    props = node.get("props", node) if isinstance(node, dict) else {}
    if "data-edits" in props:
        return {props["children"]: json.loads(props["data-edits"])}
    return buttons(props["children"]) if "children" in props else {}


def press(client, answer, id, label):
    return client.view(*buttons(answer["props"][id])[label], view=answer["view"])
