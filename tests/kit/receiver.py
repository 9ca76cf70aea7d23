"""A webhook's other end, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

HANG, DRIP = "hang", "drip"


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    """Gives the `answers` in turn, then `usual`. Each is a status, (status, headers, body), HANG or DRIP."""

    daemon_threads = True

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.received, self.answers, self.usual, self.closing = [], [], 200, threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def of_type(self, type):
        return [each.json["data"] for each in self.received if each.json["type"] == type]

    def handle_error(self, request, client_address):
        pass

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        server.received.append(Received(self.path, dict(self.headers), body))
        answer = server.answers.pop(0) if server.answers else server.usual
        if answer == HANG:
            server.closing.wait(60)
        elif answer == DRIP:
            self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
            while not server.closing.wait(0.05):
                self.wfile.write(b".")
        else:
            status, headers, body = answer if isinstance(answer, tuple) else (answer, {}, b"")
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
