"""The guarded download: public addresses only, a size cap and a deadline."""

import re
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any
from urllib.parse import unquote, urlsplit

import pyarrow as pa
import requests
import urllib3
from requests_hardened import Config, HTTPSession
from requests_hardened.ip_filter import InvalidIPAddress

from roc_core.problem import Problem
from roc_core.streams import BLOCK, capped, check_size, spooled
from roc_core.version import VERSION

DEADLINE_SECONDS = 120.0
SILENCE_SECONDS = 20


def fetch(url: str, *, allow_private: bool) -> tuple[pa.NativeFile, str]:
    """The file and its name."""
    url = download_address(url.strip())
    if not re.match(r"https?://[^/\s]", url, re.IGNORECASE):
        raise Problem("Give the file's full address, starting with https:// or http://.", "url")
    deadline = time.monotonic() + DEADLINE_SECONDS
    done: Future[pa.NativeFile] = Future()

    def download() -> None:
        try:
            done.set_result(spooled(capped(_body(url, allow_private, deadline))))
        except Exception as error:
            done.set_exception(error)

    # Socket timeouts start anew with each byte, so only waiting from outside gives a firm deadline.
    threading.Thread(target=download, daemon=True).start()
    try:
        file = done.result(DEADLINE_SECONDS)
    except InvalidIPAddress:
        message = "That address is private or local, and this server fetches only public ones. Upload the file instead."
    except (TimeoutError, requests.Timeout, urllib3.exceptions.ReadTimeoutError):
        message = "The download took too long. Download the file yourself and upload it."
    except requests.HTTPError as error:
        message = f"The address answered with status {error.args[0]}. Check that it is right and needs no login."
    except requests.exceptions.SSLError:
        message = "The site's certificate could not be verified, so nothing was downloaded."
    except requests.TooManyRedirects:
        message = "The address redirects too many times."
    except urllib3.exceptions.HTTPError:
        message = "The download broke off before its end. Try again."
    except Problem:
        raise
    except (requests.RequestException, ValueError):
        message = "The address could not be reached. Check its spelling and the connection."
    else:
        return file, unquote(urlsplit(url).path.rpartition("/")[2]) or str(urlsplit(url).hostname)
    raise Problem(message, "url")


def download_address(url: str) -> str:
    """People copy the address of the page that shows a file, not that of the file."""
    if page := re.match(r"https?://(?:www\.)?github\.com/([^/]+/[^/]+)/blob/([^?#]+)", url):
        return f"https://raw.githubusercontent.com/{page[1]}/{page[2]}"
    page = re.match(r"https?://docs\.google\.com/spreadsheets/(?:u/\d+/)?d/(e/)?([\w-]+)/?(\w*)", url)
    if page and page[3] in ("", "edit", "view", "preview", "htmlview", "pubhtml"):
        how = f"e/{page[2]}/pub?output=csv" if page[1] else f"{page[2]}/export?format=csv"
        sheet = re.search(r"[?&#](gid=\d+)", url)
        return f"https://docs.google.com/spreadsheets/d/{how}" + (f"&{sheet[1]}" if sheet else "")
    return url


def _body(url: str, allow_private: bool, deadline: float) -> Iterator[bytes]:
    config = Config(
        ip_filter_enable=not allow_private,
        ip_filter_allow_loopback_ips=False,
        never_redirect=False,
        default_timeout=(SILENCE_SECONDS, SILENCE_SECONDS),
        user_agent_override=f"roc-explorer/{VERSION}",
    )
    with HTTPSession(config) as session:
        session.trust_env = False  # A proxy would get round the guard, and .netrc would lend its passwords.
        with session.get(url, stream=True, hooks={"response": _drop_redirect_body}) as response:
            if response.status_code != 200:
                raise requests.HTTPError(f"{response.status_code}")
            check_size(response.raw.length_remaining or 0)
            while block := response.raw.read1(BLOCK, decode_content=True):
                if time.monotonic() > deadline:
                    raise TimeoutError
                yield block


def _drop_redirect_body(response: requests.Response, **_: Any) -> None:
    """Requests would read it into memory, however large."""
    if response.is_redirect:
        response.close()
