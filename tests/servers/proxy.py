"""A loopback proxy in front of an S3 server, which loses replies and refuses requests as a real store may."""

import contextlib
import http.client
import http.server
import threading
import urllib.parse

import attrs

HOST = "127.0.0.1"

# What a rule may return, beside None to let a request pass.
LOSE_REPLY = "the store carries the request out, and the connection breaks"
SLOW_DOWN = 503, "SlowDown"
CONFLICT = 409, "ConditionalRequestConflict"
DENIED = 403, "AccessDenied"


@attrs.frozen
class Request:
    method: str
    key: str
    query: dict
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def publishes(self):
        """Whether it makes an object appear."""
        return (self.method == "PUT" and not self.query) or (self.method == "POST" and "uploadId" in self.query)


class Proxy(http.server.ThreadingHTTPServer):
    """`rule` is asked about each request, and `requests` keeps them all."""

    request_queue_size = 64

    def __init__(self, upstream):
        super().__init__((HOST, 0), _Handler)
        self.upstream = urllib.parse.urlsplit(upstream).netloc
        self.url = f"http://{HOST}:{self.server_port}"
        self.rule = lambda request: None
        self.requests = []
        self.lock = threading.Lock()

    def inject(self, fault, matches, times=1):
        """Has the next `times` requests that match meet the fault. Returns the list of those that have."""
        hit, earlier = [], self.rule

        def rule(request):
            if len(hit) < times and matches(request):
                hit.append(request)
                return fault
            return earlier(request)

        self.rule = rule
        return hit


class _Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        address = urllib.parse.urlsplit(self.path)
        key = urllib.parse.unquote(address.path[1:].partition("/")[2])
        query = dict(urllib.parse.parse_qsl(address.query, keep_blank_values=True))
        request = Request(
            self.command, key, query, self.headers, self.rfile.read(int(self.headers["Content-Length"] or 0))
        )
        with self.server.lock:
            self.server.requests.append(request)
            fault = self.server.rule(request)
        if fault is None:
            self._reply(*self._forward(request))
        elif fault is LOSE_REPLY:
            self._forward(request)
            self.close_connection = True
        else:
            body = f"<Error><Code>{fault[1]}</Code><Message>Injected</Message></Error>".encode()
            self._reply(fault[0], {"Content-Length": len(body)}, body)

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = serve

    def _forward(self, request):
        with contextlib.closing(http.client.HTTPConnection(self.server.upstream)) as upstream:
            # The Host header is signed, so it stays.
            headers = {name: value for name, value in request.headers.items() if name != "Expect"}
            upstream.request(request.method, self.path, request.body, headers)
            answer = upstream.getresponse()
            body = answer.read()
        skipped = ("connection", "transfer-encoding", "content-length")
        headers = {name: value for name, value in answer.getheaders() if name.lower() not in skipped}
        length = answer.getheader("Content-Length", 0) if request.method == "HEAD" else len(body)
        return answer.status, headers | {"Content-Length": length}, body

    def _reply(self, status, headers, body):
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def proxy_for(upstream):
    with Proxy(upstream) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
