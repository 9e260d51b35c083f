"""A relay between one client and a server, whose connection a test can cut."""

import json
import select
import socket

from mock_server import Listener


class Proxy(Listener):
    """Cuts the connection in place of passing on a message for which `cuts` is true."""

    def __init__(self, server, cuts):
        super().__init__()
        self.server = server
        self.cuts = cuts
        self.connections = 0

    def serve(self):
        while True:
            self.accept()
            self.connections += 1
            with socket.create_connection((self.server.host, self.server.port)) as upstream:
                upstream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                try:
                    self.relay({self.connection: upstream, upstream: self.connection})
                except ConnectionError:
                    pass
            self.hang_up()

    def relay(self, routes):
        unfinished = dict.fromkeys(routes, b"")
        while True:
            source = select.select(list(routes), [], [])[0][0]
            if not (more := source.recv(65536)):
                return
            *lines, unfinished[source] = (unfinished[source] + more).split(b"\n")
            for line in lines:
                if self.cuts(json.loads(line)):
                    routes[source].sendall(line[:len(line) // 2])
                    return
                routes[source].sendall(line + b"\n")
