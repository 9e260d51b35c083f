"""A second server, written from the protocol alone and with none of its optional fields.

It plays one game, against an opponent of its own. As it stands it is honest; tests make it cheat,
or merely differ, by overriding a method.
"""

import json
import secrets
import socket
import threading

from harness import Client, dice, fair_dice, sha256

GAME, TOKEN = "mock-game", "mock-token"
BROUGHT, WAGER = 10000, 300  # by the opponent
ANSWERS = "100\n5\n7\nn\n"  # one round, by the client


def fresh():
    return secrets.token_hex(32)


class Ended(Exception):
    """The client has left, or the test is over."""


class Listener:
    """Runs `serve` in a thread, on a port of its own, for the length of a `with`."""

    def __init__(self):
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.socket.getsockname()[1]}"
        self.connection = None
        self.thread = threading.Thread(target=self.serve_until_ended, daemon=True)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, failure, *_):
        self.socket.shutdown(socket.SHUT_RDWR)
        self.socket.close()
        if not failure:
            self.thread.join()

    def serve_until_ended(self):
        try:
            self.serve()
        except Ended:
            pass
        finally:
            self.hang_up()

    def accept(self):
        try:
            self.connection = self.socket.accept()[0]
        except OSError as error:
            raise Ended from error
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = self.connection.makefile("rb")

    def write(self, data):
        try:
            if self.connection:
                self.connection.sendall(data)
        except ConnectionError:
            pass

    def read_line(self):
        try:
            return self.lines.readline()
        except ConnectionError:
            return b""

    def hang_up(self):
        if self.connection:
            self.lines.close()
            self.connection.close()
            self.connection = None

    def run(self, command, *arguments, **options):
        return dice(command, "--server", self.address, *arguments, **options)

    def start(self, command, *arguments):
        return Client(command, "--server", self.address, *arguments)


class Reciter(Listener):
    """Says the same to whoever connects, whatever they ask."""

    def __init__(self, text):
        super().__init__()
        self.text = text

    def serve(self):
        while True:
            self.accept()
            self.write(self.text)
            while self.read_line():
                pass
            self.hang_up()


class MockServer(Listener):
    seat, other = 1, 2  # the client's, and the opponent's
    clocks = {}
    scripted_dice = False

    def __init__(self):
        super().__init__()
        self.events = []
        self.requests = []

    def asked(self, kind):
        return [request for request in self.requests if request["type"] == kind]

    # The connection

    def send(self, message):
        self.write(json.dumps(message).encode() + b"\n")

    def reply(self, request, kind, **fields):
        self.send({"type": kind, **({"id": request["id"]} if "id" in request else {}), **fields})

    def emit(self, kind, **fields):
        self.events.append({"type": kind, "seq": len(self.events) + 1, **fields})
        self.alter(self.events[-1])
        self.send(self.events[-1])

    def alter(self, event):
        """May change an event before it is sent."""

    def next_request(self):
        while True:
            if not self.connection:
                self.accept()
                self.send({"type": "welcome", "protocol": 1, "scripted_dice": self.scripted_dice,
                           **self.clocks})
            if line := self.read_line():
                self.requests.append(json.loads(line))
                return self.requests[-1]
            self.hang_up()

    def wait_for(self, kind):
        """Serves other requests meanwhile. The reply is the caller's to send."""
        while (request := self.next_request())["type"] != kind:
            if request["type"] == "ping":
                self.reply(request, "pong")
            elif request["type"] == "resume":
                self.seat_client(request)
                self.replay(request.get("after", 0))
            elif request["type"] == "leave":
                self.reply(request, "ok")
                raise Ended
            else:
                self.reply(request, "error", code="out_of_turn", message="Not now")
        return request

    def take(self, kind):
        request = self.wait_for(kind)
        self.reply(request, "ok")
        return request

    def seat_client(self, request):
        self.reply(request, "joined", table="mock", game=GAME, seat=self.seat, token=TOKEN)

    def replay(self, after):
        for event in self.events[after:]:
            self.send(event)

    # The game

    def pair(self, clients, opponents):
        return [clients, opponents] if self.seat == 1 else [opponents, clients]

    def serve(self):
        self.seat_client(self.wait_for("join"))
        self.emit("seated", seat=1)
        self.emit("seated", seat=2)
        self.emit("brought", seat=self.other, cents=BROUGHT)
        self.balances = self.pair(self.take("bring")["cents"], BROUGHT)
        self.emit("brought", seat=self.seat, cents=self.balances[self.seat - 1])
        self.play()
        self.wait_for("nothing")

    def play(self):
        self.totals, self.stakes = [0, 0], [0, 0]
        self.emit("round_started", round=1, balances=self.balances)
        for self.roll in (1, 2):
            self.secret, self.share = fresh(), fresh()
            self.emit("prompt", ask="wager", round=1, roll=self.roll, commit=sha256(self.secret))
            self.take_wagers()
            self.roll_dice(self.take_shares())
        first, second = self.totals
        self.settle(None if first == second else 1 if first > second else 2)
        self.end_game()

    def end_game(self):
        self.emit("prompt", ask="vote", round=1)
        self.take_votes()
        self.emit("game_over", reason="left", seat=self.seat, balances=self.balances)

    def record_wager(self, seat, cents, commit):
        self.stakes[seat - 1] += cents
        self.emit("wagered", seat=seat, round=1, roll=self.roll, cents=cents, commit=commit)

    def take_clients_wager(self):
        wager = self.take("wager")
        self.record_wager(self.seat, wager["cents"], wager["commit"])

    def take_wagers(self):
        self.take_clients_wager()
        self.record_wager(self.other, WAGER, sha256(self.share))

    def take_shares(self):
        self.emit("prompt", ask="reveal", round=1, roll=self.roll)
        return self.pair(self.take("reveal")["share"], self.share)

    def roll_dice(self, shares):
        faces = fair_dice(self.secret, shares)
        self.totals = [total + face for total, face in zip(self.totals, faces)]
        self.emit("rolled", round=1, roll=self.roll, dice=faces, secret=self.secret, shares=shares)

    def settle(self, winner, **fields):
        cents = self.stakes[2 - winner] if winner else 0
        gain = cents if winner == 1 else -cents
        self.balances = [self.balances[0] + gain, self.balances[1] - gain]
        self.emit("settled", round=1, totals=self.totals, winner=winner, cents=cents,
                  balances=self.balances, **fields)

    def take_votes(self):
        self.emit("voted", seat=self.seat, round=1, **{"continue": self.take("vote")["continue"]})
