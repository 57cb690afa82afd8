"""`hadoopy history`: serves the pages to this user on this machine."""

import base64
import contextlib
import hashlib
import re
import secrets
import socketserver
import sys
from collections.abc import Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl

from hadoopy.conf.usage import MaskingParser
from hadoopy.history.records import History, RecordError
from hadoopy.views import pages
from hadoopy.views.html import render
from hadoopy.views.jobs import open_history

LOOPBACK = "127.0.0.1"


class HistoryServer(socketserver.ThreadingTCPServer):
    """Listens on loopback. The token in `url` keeps out the machine's other users."""

    daemon_threads = True
    allow_reuse_address = True

    def __init__(self, history: History, port: int = 0) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.history = history
        self.token = secrets.token_urlsafe(18)
        self.url = f"http://{LOOPBACK}:{self.server_address[1]}/{self.token}/"
        script = base64.b64encode(hashlib.sha256(render("live.js")).digest()).decode()
        self.policy = (
            f"default-src 'none'; script-src 'sha256-{script}'; style-src 'unsafe-inline'; img-src data:; "
            "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
        )


class _Handler(BaseHTTPRequestHandler):
    server: HistoryServer
    timeout = 30

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        token, *rest = path.removeprefix("/").split("/")
        # A web page can point a name of its own at loopback, but cannot hide that name from us.
        own_name = re.fullmatch(r"(?i)(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", self.headers.get("Host", ""))
        if not (own_name and secrets.compare_digest(token.encode(), self.server.token.encode())):
            return self._send(HTTPStatus.FORBIDDEN, b"Open the address that `hadoopy history` printed.\n", "text/plain")
        if not rest:
            return self._send(HTTPStatus.FOUND, b"", Location=f"/{token}/")
        if full_id := re.fullmatch(r"(?:attempt|task)(_[A-Za-z0-9]+_\d+)_([mr][_0-9]+)", rest[-1]):
            return self._send(HTTPStatus.FOUND, b"", Location=f"/{token}/job{full_id[1]}/{full_id[2]}")
        try:
            self._send(HTTPStatus.OK, self._page(rest, dict(parse_qsl(query))))
        except (RecordError, OSError) as error:
            self._send(HTTPStatus.NOT_FOUND, pages.missing_page(str(error), f"/{token}/"))

    def _page(self, parts: list[str], query: dict[str, str]) -> bytes:
        match parts:
            case [""]:
                return pages.jobs_page(self.server.history, query)
            case [job_id]:
                return pages.job_page(self.server.history, job_id, query)
            case [job_id, attempt]:
                return pages.attempt_page(self.server.history, job_id, attempt)
        raise RecordError("there is no such page")

    def _send(self, status: HTTPStatus, body: bytes, kind: str = "text/html", **extra: str) -> None:
        headers = {
            "Content-Type": f"{kind}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Content-Security-Policy": self.server.policy,
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
        with contextlib.suppress(ConnectionError):  # the reader has moved on
            self.send_response(status)
            for name, value in (headers | extra).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged: each holds the token."""


def main(argv: Sequence[str]) -> int:
    parser = MaskingParser(
        prog="hadoopy history",
        description="Serves pages about running and finished jobs, to this machine only.",
        epilog="-D hadoopy.history.dir=FOLDER reads records from another folder.",
    )
    parser.add_argument("--port", "-port", type=int, default=0, help="the port to listen on (default: any free one)")
    try:
        history, rest = open_history(argv)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    port = parser.parse_args(rest).port
    try:
        server = HistoryServer(history, port)
    except (OSError, OverflowError) as error:
        print(
            f"hadoopy history: cannot listen on port {port}: {error}. Leave out --port for a free one.", file=sys.stderr
        )
        return 1
    with server, contextlib.suppress(KeyboardInterrupt):
        print(f"Job history is at {server.url}\nPress Ctrl-C to stop.", flush=True)
        server.serve_forever()
    return 0
