"""The guarded download: public addresses only, a size cap and a deadline."""

import gzip
import re
import threading
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import pyarrow as pa
import requests
import urllib3
from requests.utils import get_environ_proxies
from requests_hardened import Config, HTTPSession
from requests_hardened.ip_filter import InvalidIPAddress

from roc_core import settings
from roc_core.common.cancellation import wait_for
from roc_core.common.streams import blocks, capped, check_size, from_offset, spooled
from roc_core.problem import Problem
from roc_core.version import VERSION

DEADLINE_SECONDS = 120.0
SILENCE_SECONDS = 20


def fetch(url: str, *, allow_private: bool) -> tuple[pa.NativeFile, str]:
    """The file and its name. The environment's proxy is used only with `allow_private`: it would evade the guard."""
    url = download_address(url.strip())
    if not re.match(r"https?://[^/\s]", url, re.IGNORECASE):
        raise Problem("Give the file's full address, starting with https:// or http://.", "url")
    abandoned = threading.Event()
    done: Future[pa.NativeFile] = Future()

    def download() -> None:
        try:
            done.set_result(_download(url, allow_private, abandoned))
        except Exception as error:
            done.set_exception(error)

    # Socket timeouts start anew with each byte, so only waiting from outside gives a firm deadline.
    threading.Thread(target=download, daemon=True).start()
    try:
        file = wait_for(done, DEADLINE_SECONDS)
    except InvalidIPAddress:
        message = "That address is private or local, and this server fetches only public ones. Upload the file instead."
    except (TimeoutError, requests.Timeout, urllib3.exceptions.ReadTimeoutError):
        message = "The download took too long. Download the file yourself and upload it."
    except requests.HTTPError as error:
        message = f"The address answered with status {error.args[0]}. Check that it is right and needs no login."
    except requests.exceptions.SSLError:
        message = "The site's certificate could not be verified, so nothing was downloaded."
    except requests.exceptions.ProxyError:
        message = "The proxy could not be reached, or refused. Check https_proxy, http_proxy and no_proxy."
    except requests.TooManyRedirects:
        message = "The address redirects too many times."
    except (urllib3.exceptions.HTTPError, EOFError):
        message = "The download broke off before its end. Try again."
    except (gzip.BadGzipFile, zlib.error):
        message = "The download arrived damaged. Try again."
    except Problem:
        raise
    except (requests.RequestException, ValueError):
        message = "The address could not be reached. Check its spelling and the connection."
    else:
        return file, unquote(urlsplit(url).path.rpartition("/")[2]) or str(urlsplit(url).hostname)
    finally:
        abandoned.set()
    raise Problem(message, "url")


def download_address(url: str) -> str:
    """People copy the address of the page that shows a file, not that of the file."""
    if page := re.match(r"https?://(?:www\.)?github\.com/([^/]+/[^/]+)/blob/([^?#]+)", url):
        # For a file in Git LFS, raw.githubusercontent.com has only a pointer. This address leads to the content.
        return f"https://github.com/{page[1]}/raw/{page[2]}"
    page = re.match(r"https?://docs\.google\.com/spreadsheets/(?:u/\d+/)?d/(e/)?([\w-]+)/?(\w*)", url)
    if page and page[3] in ("", "edit", "view", "preview", "htmlview", "pubhtml"):
        how = f"e/{page[2]}/pub?output=csv" if page[1] else f"{page[2]}/export?format=csv"
        sheet = re.search(r"[?&#](gid=\d+)", url)
        return f"https://docs.google.com/spreadsheets/d/{how}" + (f"&{sheet[1]}" if sheet else "")
    return url


class _Session(HTTPSession):  # type: ignore[misc]
    """Takes the proxy and the certificates from the environment, but not the passwords in .netrc."""

    def __init__(self, allow_private: bool) -> None:
        super().__init__(
            Config(
                ip_filter_enable=not allow_private,
                ip_filter_allow_loopback_ips=False,
                never_redirect=False,
                default_timeout=(SILENCE_SECONDS, SILENCE_SECONDS),
                user_agent_override=f"roc-explorer/{VERSION}",
            )
        )
        self._may_use_proxy = allow_private
        self.trust_env = False
        self.verify = settings.ca_bundle() or True
        self.headers["Accept-Encoding"] = "gzip"

    def proxies_for(self, url: str) -> dict[str, str]:
        return get_environ_proxies(url) if self._may_use_proxy else {}

    def rebuild_proxies(self, request: requests.PreparedRequest, _: object) -> dict[str, str]:
        """Asked at each redirect, since no_proxy may name one host and not the next."""
        return self.proxies_for(str(request.url))


def _download(url: str, allow_private: bool, abandoned: threading.Event) -> pa.NativeFile:
    bundle = settings.ca_bundle()
    if bundle and not Path(bundle).exists():
        raise Problem("REQUESTS_CA_BUNDLE or CURL_CA_BUNDLE names a file that does not exist.", "url")
    hooks = {"response": _drop_redirect_body}
    with (
        _Session(allow_private) as session,
        session.get(url, stream=True, proxies=session.proxies_for(url), hooks=hooks) as response,
    ):
        if response.status_code != 200:
            raise requests.HTTPError(f"{response.status_code}")
        check_size(response.raw.length_remaining or 0)
        # urllib3 would unpack a body that is cut short without complaint, so it is unpacked here.
        file = spooled(_body(partial(response.raw.read1, decode_content=False), abandoned))
    for encoding in reversed(response.headers.get("Content-Encoding", "").lower().replace(",", " ").split()):
        if encoding in ("gzip", "x-gzip"):
            file = spooled(_body(gzip.GzipFile(fileobj=from_offset(file), mode="rb").read, abandoned))
        elif encoding in ("br", "compress", "deflate", "zstd"):
            raise Problem(f"The site sent the file packed as {encoding}. Download it yourself and open that.", "url")
    return file


def _body(read: Callable[[int], bytes], abandoned: threading.Event) -> Iterator[bytes]:
    for block in capped(blocks(read)):
        if abandoned.is_set():
            raise TimeoutError
        yield block


def _drop_redirect_body(response: requests.Response, **_: Any) -> None:
    """Requests would read it into memory, however large."""
    if response.is_redirect:
        response.close()
