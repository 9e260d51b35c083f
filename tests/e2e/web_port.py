"""Talks to a server's web port. Frames are made here, apart from the C code, bad ones too."""

import base64
import functools
import hashlib
import http.client
import json
import os
import socket
import ssl
import struct
from urllib.parse import urlsplit

from harness import PATIENCE, Peer

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
HANDSHAKE = {"Upgrade": "websocket", "Connection": "keep-alive, Upgrade",
             "Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "ZGljZSBkaWNlIGRpY2UgIQ=="}


def frame(payload, opcode=TEXT, final=True, masked=True):
    length, bit = len(payload), 128 * masked
    size = (bytes([bit | length]) if length < 126 else
            struct.pack("!BH", bit | 126, length) if length < 65536 else
            struct.pack("!BQ", bit | 127, length))
    mask = os.urandom(4) if masked else b""
    stream = int.from_bytes((mask * (length // 4 + 1))[:length], "big")
    body = (int.from_bytes(payload, "big") ^ stream).to_bytes(length, "big")
    return bytes([128 * final | opcode]) + size + mask + body


def read_response(file):
    status = int(file.readline().split()[1])
    fields = http.client.parse_headers(file)
    return status, fields, file.read(int(fields.get("Content-Length", 0)))


@functools.cache
def trusting(ca):
    return ssl.create_default_context(cafile=ca)


class WebPort:
    """That of a server which was started with --web, or of a proxy at `url`."""

    def __init__(self, server, ca=None, url=None):
        self.server, self.ca = server, ca
        if not url:
            assert server.out.expect("web on ") == ""
        self.url = url or server.out.expect("\n")
        self.parts = urlsplit(self.url)

    def open(self, source=None):
        plain = socket.create_connection((self.parts.hostname, self.parts.port), PATIENCE,
                                         source and (source, 0))
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self.parts.scheme == "http":
            return plain
        return trusting(self.ca).wrap_socket(plain, server_hostname=self.parts.hostname)

    def head(self, path, fields=None, method="GET"):
        fields = {"Host": self.parts.netloc, **(fields or {})}
        lines = [f"{method} {self.parts.path}{path} HTTP/1.1",
                 *(f"{name}: {value}" for name, value in fields.items()), "", ""]
        return "\r\n".join(lines).encode()

    def send(self, request):
        with self.open() as connection, connection.makefile("rb") as file:
            connection.sendall(request)
            return read_response(file)

    def get(self, path, fields=None, method="GET"):
        return self.send(self.head(path, fields, method))

    def connect(self, fields=None, table="t"):
        return WebPeer(self, fields or {}, "/ws" if table is None else f"/ws?table={table}")


class Messages:
    """Reads frames as a Peer reads lines."""

    def __init__(self, file):
        self.file, self.close = file, file.close
        self.close_code = None

    def read_frame(self):
        if len(start := self.file.read(2)) < 2:
            return None, b""
        assert start[0] & 128 and start[1] < 128, "one unmasked frame to a message"
        length = start[1]
        if length >= 126:
            length = int.from_bytes(self.file.read(2 if length == 126 else 8), "big")
        return start[0] & 15, self.file.read(length)

    def readline(self):
        opcode, payload = self.read_frame()
        if opcode == CLOSE:
            self.close_code = int.from_bytes(payload[:2], "big")
            return b""
        assert opcode in (TEXT, None) and b"\n" not in payload
        return payload


class WebPeer(Peer):
    def __init__(self, port, fields, path):
        self.socket = port.open()
        self.socket.sendall(port.head(path, {**HANDSHAKE, **fields}))
        self.file = Messages(self.socket.makefile("rb"))
        self.events, self.unread = [], []
        self.status, answer, self.refusal_text = read_response(self.file.file)
        if self.status == 101:
            key = HANDSHAKE["Sec-WebSocket-Key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
            digest = hashlib.sha1(key.encode()).digest()
            assert answer["Sec-WebSocket-Accept"] == base64.b64encode(digest).decode()
            self.welcome = self.receive()

    def send(self, **request):
        self.socket.sendall(frame(json.dumps(request).encode()))
