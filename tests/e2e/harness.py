"""Runs the real programs for the tests. Nothing here sleeps: every wait is for a line."""

import hashlib
import json
import os
import select
import signal
import socket
import subprocess
import time
from pathlib import Path

import jsonschema

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("DICE_BUILD", SOURCE / "build")).resolve()
CASES = SOURCE / "tests" / "cases"
PATIENCE = 60  # seconds; only a failing test waits this long
NOTICES = {"chat", "presence", "warning", "progress", "replaced", "watchers", "watcher_chat",
           "rematch", "rematched", "table"}

VALIDATORS = {
    name: jsonschema.Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": schema["$defs"]})
    for schema in (json.loads(path.read_text()) for path in SOURCE.glob("protocol/schema/*.json"))
    for name in schema["$defs"]
}


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def fair_dice(secret, shares):
    """The published formula, written apart from the C code."""
    digest = bytes.fromhex(sha256(f"dice/1:{secret}:{shares[0] or ''}:{shares[1] or ''}"))
    return [byte % 6 + 1 for byte in digest if byte < 252][:2]


def dice(*arguments, input="", env=None, **options):
    """Runs the client to its end."""
    return subprocess.run(
        [BUILD / "dice", *map(str, arguments)], input=input, capture_output=True,
        text=isinstance(input, str), timeout=PATIENCE, env={**os.environ, **(env or {})}, **options)


def state_of(process):
    return Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()[0]


def wait_until_asleep(process):
    """Returns once the process is found blocked many times running. One that spins never is."""
    deadline = time.monotonic() + PATIENCE
    times = 0
    while times < 100:
        assert time.monotonic() < deadline, "it never stops running"
        times = times + 1 if state_of(process) == "S" else 0


class Stream:
    """A pipe that is read up to a text."""

    def __init__(self, file):
        self.file = file
        self.seen = b""
        self.matched = 0

    @property
    def text(self):
        return self.seen.decode(errors="replace")

    def read_more(self, deadline):
        ready = select.select([self.file], [], [], max(0, deadline - time.monotonic()))[0]
        assert ready, f"nothing more came after:\n{self.text}"
        more = os.read(self.file.fileno(), 65536)
        self.seen += more
        return more

    def expect(self, text):
        """Waits for the text, after the last one found, and returns what came before it."""
        deadline = time.monotonic() + PATIENCE
        while (at := self.seen.find(text.encode(), self.matched)) < 0:
            assert self.read_more(deadline), f"ended without {text!r}:\n{self.text}"
        before, self.matched = self.seen[self.matched:at], at + len(text.encode())
        return before.decode(errors="replace")

    def read_all(self):
        deadline = time.monotonic() + PATIENCE
        while self.read_more(deadline):
            pass
        return self.text


class Client:
    """A running client on pipes. `within` is a command to run it under."""

    running = []

    def __init__(self, *arguments, within=()):
        self.process = subprocess.Popen([*within, BUILD / "dice", *map(str, arguments)], bufsize=0,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=subprocess.PIPE)
        self.out, self.err = Stream(self.process.stdout), Stream(self.process.stderr)
        Client.running.append(self)

    def answer(self, question, answer):
        self.out.expect(question)
        self.process.stdin.write(f"{answer}\n".encode())

    def finish(self):
        self.out.read_all()
        self.err.read_all()
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)


class Peer:
    """A connection that speaks the protocol, and checks all traffic against the schema."""

    def __init__(self, host, port, greeted=True):
        self.socket = socket.create_connection((host, port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.file = self.socket.makefile("rb")
        self.events = []
        self.unread = []
        self.welcome = self.receive() if greeted else None

    def send(self, **request):
        self.socket.sendall(json.dumps(request).encode() + b"\n")

    def receive(self):
        """The next message, or None once the connection has closed."""
        try:
            line = self.file.readline()
        except ConnectionResetError:
            return None
        if not line:
            return None
        message = json.loads(line)
        VALIDATORS[message["type"]].validate(message)
        if "seq" in message:
            self.events.append(message)
        return message

    def reply(self):
        while (message := self.receive()) and ("seq" in message or message["type"] in NOTICES):
            self.unread.append(message)
        return message

    def ask(self, **request):
        self.send(**request)
        reply = self.reply()
        if reply["type"] != "error":
            kind = request["type"]
            VALIDATORS.get(f"{kind}_request", VALIDATORS[kind]).validate(request)
        return reply

    def do(self, **request):
        reply = self.ask(**request)
        assert reply["type"] != "error", reply
        return reply

    def refusal(self, **request):
        return self.ask(**request).get("code")

    def expect(self, **fields):
        """The next event or notice that has these fields."""
        while True:
            message = self.unread.pop(0) if self.unread else self.receive()
            assert message, f"closed while waiting for {fields}"
            if fields.items() <= message.items():
                return message

    def join(self, **fields):
        self.seat = self.do(type="join", **fields)
        return self

    def history(self, game):
        events, more = [], True
        while more:
            page = self.do(type="history", game=game, after=len(events))
            events, more = events + page["events"], page["more"]
        return events

    def close(self):
        self.file.close()
        self.socket.close()


class Server:
    def __init__(self, log, *flags, **options):
        self.log_path = log
        with open(log, "ab") as log_file:
            self.process = subprocess.Popen(
                [BUILD / "dice-server", "--listen", "127.0.0.1:0", "--db", ":memory:",
                 *map(str, flags)], stdout=subprocess.PIPE, stderr=log_file, **options)
        self.flags = flags
        self.out = Stream(self.process.stdout)
        assert self.out.expect("listening on ") == ""
        self.address = self.out.expect("\n")
        host, port = self.address.rsplit(":", 1)
        self.host, self.port = host.strip("[]"), int(port)

    @property
    def log(self):
        """A refusal may leave just before its line is logged, so this lets the server pause."""
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and state_of(self.process) in "RD":
            assert time.monotonic() < deadline, "it never stops running"
        return self.log_path.read_text()

    def connect(self, **options):
        return Peer(self.host, self.port, **options)

    def run(self, command, *arguments, **options):
        return dice(command, "--server", self.address, *arguments, **options)

    def start(self, command, *arguments):
        return Client(command, "--server", self.address, *arguments)

    def game(self, table="t", cents=(1000, 1000)):
        """Two peers who have brought their money and are asked for the first wager."""
        players = [self.connect().join(table=table) for _ in cents]
        for player, amount in zip(players, cents):
            player.do(type="bring", cents=amount)
        for player in players:
            player.expect(type="prompt")
        return players

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)

    def stop(self):
        """A clean exit also shows that the sanitizers found nothing, and that the loop closed."""
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGTERM)
            assert self.process.wait(PATIENCE) == 0, self.log


def play_round(players, number, cents=0, go_on=True):
    """Plays a round with no shares. Returns its settlement."""
    for roll in (1, 2):
        for player in players:
            player.do(type="wager", round=number, roll=roll, cents=cents)
    settled = players[0].expect(type="settled", round=number)
    for player in players if go_on else []:
        player.do(type="vote", round=number, **{"continue": True})
    return settled
