"""HTTP clients that each wait for an answer before their next request. They share the cores, so they are bare."""

import re
import selectors
import socket
from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import NamedTuple

LENGTH = re.compile(rb"(?i)\r\ncontent-length: *(\d+)")
PATIENCE = 120


class Load(NamedTuple):
    seconds: float
    waits: list[float]

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds


class Client:
    def __init__(self, port: int, requests: Iterator[bytes]) -> None:
        self.socket, self.requests = socket.create_connection(("127.0.0.1", port), PATIENCE), requests
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def ask(self) -> bool:
        if (request := next(self.requests, None)) is None:
            return False
        self.answer, self.asked = b"", perf_counter()
        self.socket.sendall(request)
        return True

    def answered(self) -> bool:
        if not (part := self.socket.recv(1 << 17)):
            raise ConnectionError("the server closed a connection")
        self.answer += part
        head, blank, body = self.answer.partition(b"\r\n\r\n")
        if not blank or not (length := LENGTH.search(head)) or len(body) < int(length[1]):
            return False
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"a request failed: {self.answer[:1000]!r}")
        return True


def drive(port: int, queues: Sequence[Iterator[bytes]], seconds: float = 3600) -> Load:
    """One client for each queue of requests, until the time is up or every queue is empty."""
    began, waits = perf_counter(), []
    with selectors.DefaultSelector() as selector:
        for client in [Client(port, queue) for queue in queues]:
            if client.ask():
                selector.register(client.socket, selectors.EVENT_READ, client)
        while selector.get_map():
            if not (ready := selector.select(PATIENCE)):
                raise TimeoutError(f"no answer for {PATIENCE} s")
            for key, _ in ready:
                if (client := key.data).answered():
                    waits.append(perf_counter() - client.asked)
                    if perf_counter() - began > seconds or not client.ask():
                        selector.unregister(client.socket)
                        client.socket.close()
    return Load(perf_counter() - began, waits)
