"""The server's peak memory while eight of the largest requests arrive at once, over loopback."""

import json
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import nqueens
from benchmarks.harness import Figure, Site, megabytes, warm_site
from tests.helpers import fetch

AT_ONCE = 8
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=edge"


def as_multipart(text: str) -> bytes:
    head = '--edge\r\nContent-Disposition: form-data; name="text"\r\n\r\n'
    return f"{head}{text}\r\n--edge--\r\n".encode()


def requests() -> Iterator[tuple[str, str, str, bytes]]:
    """Each one's name, path, type and body."""
    escapes = b"text=" + b"%22" * 4_000_000
    for path in "/api/count", "/api/check", "/check":
        yield f"12 MB of %22 to {path}", path, FORM, escapes
    answer = json.dumps(nqueens.solve_n_queens(12), indent=2)
    yield "all of n=12, URL-encoded", "/check", FORM, urlencode({"text": answer}).encode()
    yield "12 MB of short words", "/check", FORM, b"text=" + b"ab+" * 4_000_000
    # The page shows it again five times as long, and one emoji widens every character.
    yield "12 MB of quotes and an emoji", "/check", MULTIPART, as_multipart('"' * 12_000_000 + "👑")


def send_at_once(site: Site, path: str, content_type: str, body: bytes) -> Counter[int]:
    def send(_: int) -> int:
        return fetch(site.url + path, data=body, headers={"Content-Type": content_type})[0]

    with ThreadPoolExecutor(AT_ONCE) as pool:
        return Counter(pool.map(send, range(AT_ONCE)))


def figures() -> Iterator[Figure]:
    with warm_site() as site:
        yield Figure("the server at rest", megabytes(site.process, "VmRSS"), "MB")
        for name, path, content_type, body in requests():
            Path(f"/proc/{site.process}/clear_refs").write_text("5")  # resets the peak
            statuses = dict(send_at_once(site, path, content_type, body))
            yield Figure(f"{AT_ONCE} × {name} {statuses}", megabytes(site.process), "MB", "< 600")
