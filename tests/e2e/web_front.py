"""Serves the real page, but takes its WebSocket to any line port, and may tamper on the way."""

import json
import select
import socket
import socketserver
import threading
from types import SimpleNamespace

from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection, CloseConnection, Request, TextMessage


class Visitor(socketserver.BaseRequestHandler):
    def handle(self):
        front = self.server
        is_socket = self.request.recv(7, socket.MSG_PEEK | socket.MSG_WAITALL) == b"GET /ws"
        if not front.reachable:
            front.refused_sockets += is_socket
            front.refusals += 1
            return
        self.frames, self.unfinished = WSConnection(ConnectionType.SERVER), b""
        host, port = (front.address if is_socket else front.site.web.parts.netloc).split(":")
        try:
            with socket.create_connection((host, int(port))) as self.upstream:
                for end in self.request, self.upstream:
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                front.sockets.append(self.request)
                if is_socket:
                    self.from_page(self.request.recv(65536))
                    self.relay(self.from_page, self.from_server)
                else:
                    self.relay(self.upstream.sendall, self.serve_bytes)
        except OSError:
            pass

    def relay(self, up, down):
        routes = {self.request: up, self.upstream: down}
        while more := (source := select.select(list(routes), [], [])[0][0]).recv(65536):
            routes[source](more)

    def serve_bytes(self, data):
        self.server.bytes_served += len(data)
        self.request.sendall(data)

    def from_page(self, data):
        self.frames.receive_data(data)
        for event in self.frames.events():
            if isinstance(event, Request):
                self.request.sendall(self.frames.send(AcceptConnection()))
            elif isinstance(event, TextMessage):
                self.server.requests.append(json.loads(event.data))
                self.upstream.sendall(event.data.encode() + b"\n")
            elif isinstance(event, CloseConnection):
                raise ConnectionError

    def from_server(self, data):
        *lines, self.unfinished = (self.unfinished + data).split(b"\n")
        for message in (json.loads(line) for line in lines if line.strip()):
            self.server.alter(message)
            self.request.sendall(self.frames.send(TextMessage(json.dumps(message))))


class WebFront(socketserver.ThreadingTCPServer):
    daemon_threads = True
    block_on_close = False
    request_queue_size = 32

    def __init__(self, site, address=None, alter=lambda message: None):
        super().__init__(("127.0.0.1", 0), Visitor)
        self.site, self.address, self.alter = site, address or site.address, alter
        self.web = SimpleNamespace(parts=SimpleNamespace(port=self.server_address[1]))
        self.requests, self.sockets, self.reachable = [], [], True
        self.refusals = self.refused_sockets = self.bytes_served = 0
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.cut()
        self.shutdown()
        self.server_close()

    def cut(self):
        """The network is lost, until `reachable` is set again."""
        self.reachable = False
        for each in self.sockets:
            try:
                each.shutdown(socket.SHUT_RDWR)
            except OSError:
                pass

    def asked(self, kind):
        return [request for request in self.requests if request["type"] == kind]
