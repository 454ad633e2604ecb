"""Everything that the environment can set. docs/hosting.md describes each."""

import os
import re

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


def client_timeout() -> float:
    """In seconds."""
    return _amount("ROC_CLIENT_TIMEOUT", 30)


def ca_bundle() -> str | None:
    return os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE") or None


def s3_endpoint() -> str | None:
    return os.environ.get("ROC_S3_ENDPOINT") or None


def most_store_bytes() -> int:
    return int(_amount("ROC_MAX_STORE_MB", 20_480) * MB)


def most_browser_bytes() -> int | None:
    """By default a quarter of the store, or up to half if the largest file and a link to it need that."""
    if password() and not os.environ.get("ROC_MAX_BROWSER_MB"):
        return None
    whole = most_store_bytes()
    default = min(max(whole / 4, 2 * most_file_bytes()), whole / 2)
    return int(_amount("ROC_MAX_BROWSER_MB", default / MB) * MB)


def password() -> str | None:
    text = os.environ.get("ROC_PASSWORD", "")
    if "\n" in text or "\r" in text:
        raise Problem("ROC_PASSWORD has a line break, which nobody could type. Remove it.")
    return text or None


def embed_from() -> list[str]:
    """The sites that may show a link in a frame, as a content security policy names them."""
    sites = [site.rstrip("/") for site in os.environ.get("ROC_EMBED_FROM", "").replace(",", " ").split()]
    for site in sites:
        if not re.fullmatch(r"https?://(\*\.)?[a-z\d.-]+(:\d+)?", site, re.ASCII | re.IGNORECASE):
            raise Problem(
                f'ROC_EMBED_FROM has "{site}". Name each site with no path, as in https://moodle.example.org.'
            )
    return sites


def path_prefix() -> str:
    """With a slash at each end."""
    prefix = f"/{os.environ.get('ROC_PATH_PREFIX', '').strip('/')}/".replace("//", "/")
    if not re.fullmatch(r"[\w./~-]+", prefix, re.ASCII):
        raise Problem(f'ROC_PATH_PREFIX is "{prefix}". Set it to a plain path, such as /roc/.')
    return prefix


def check() -> None:
    sizes = (most_file_bytes, most_store_bytes, most_browser_bytes, cache_bytes)
    for setting in (*sizes, client_timeout, password, embed_from, path_prefix):
        setting()
