"""An HTTP proxy on loopback in front of the test cluster, which can meddle with statements."""

import json
import re
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Proxy(ThreadingHTTPServer):
    """A subclass's `loses(statement, answer)` sees each answer before the client does, and may keep it back."""

    def __init__(self, trino):
        super().__init__(("127.0.0.1", 0), Forwarder)
        self.trino = trino


class Meddler(Proxy):
    """`meddle(proxy, answer)` sees each answer about the first statement that matches `pattern`.

    If it returns true, the answer is lost, and so is every later one about that query.
    """

    def __init__(self, trino, pattern, meddle):
        super().__init__(trino)
        self.pattern, self.meddle = pattern, meddle
        self.sent, self.query_id, self.is_lost = [], None, False

    def loses(self, statement, answer):
        if statement and re.search(self.pattern, statement):
            self.sent.append(statement)
            self.query_id = self.query_id or answer["id"]
        elif self.query_id and answer.get("id") == self.query_id:
            self.is_lost = self.is_lost or bool(self.meddle(self, answer))
            return self.is_lost
        return False


class Forwarder(BaseHTTPRequestHandler):
    def forward(self):
        proxy = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        # Trino builds its links from the Host header, so they lead back here.
        headers = {name: value for name, value in self.headers.items() if name.lower() != "accept-encoding"}
        with closing(HTTPConnection(proxy.trino.host, proxy.trino.port)) as upstream:
            upstream.request(self.command, self.path, body, headers)
            response = upstream.getresponse()
            content = response.read()
        if content.startswith(b"{") and proxy.loses(body.decode(), json.loads(content)):
            return
        self.send_response(response.status)
        for name, value in response.getheaders():
            if name.lower() not in ("content-length", "transfer-encoding"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_DELETE = do_HEAD = forward

    def log_message(self, *_):
        pass


def proxied(project, pattern, meddle):
    return through(project, Meddler(project.database.server, pattern, meddle))


@contextmanager
def through(project, proxy):
    """Within the block, the project reaches its cluster through a proxy."""
    with proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        project.write_profile(port=proxy.server_port)
        try:
            yield proxy
        finally:
            proxy.shutdown()
            project.write_profile()
