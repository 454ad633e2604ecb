"""Everything that the environment can set. docs/hosting.md describes each."""

import os

from roc_core.problem import Problem

MB = 1 << 20


def _amount(name: str, default: float) -> float:
    text = os.environ.get(name) or str(default)
    try:
        if 0 < (amount := float(text)) < float("inf"):
            return amount
    except ValueError:
        pass
    raise Problem(f'{name} is "{text}". Set it to a number above zero.')


def port() -> int:
    return int(_amount("PORT", 8050))


def store() -> str:
    import platformdirs

    return os.environ.get("ROC_STORE") or platformdirs.user_data_dir("roc-explorer", appauthor=False)


def most_file_bytes() -> int:
    return int(_amount("ROC_MAX_UPLOAD_MB", 1024) * MB)


def cache_bytes() -> int:
    return int(_amount("ROC_CACHE_MB", 1024) * MB)


def fetch_private() -> bool:
    return os.environ.get("ROC_FETCH_PRIVATE") == "1"


def workers() -> int:
    return int(_amount("WEB_CONCURRENCY", 1))
