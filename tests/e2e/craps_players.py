"""Players at a craps table, over the wire."""

import hashlib
import json

from harness import VALIDATORS, Peer, sha256

CRAPS = ["craps"]
# As near as a table comes to the laboratory's house.
NO_LIMITS = {"minimum": 0, "maximum": 10**9, "chip": 1}


def craps_dice(roll, secret, shares):
    """The published formula, written apart from the C code."""
    text = ":".join([f"dice/craps/1:{roll}:{secret}", *(share or "" for share in shares)])
    return [byte % 6 + 1 for byte in hashlib.sha256(text.encode()).digest() if byte < 252][:2]


class CrapsPlayer(Peer):
    """`checks` is false for a player whose traffic is too much to hold to the schema."""

    def __init__(self, server, checks=True):
        self.checks = checks
        super().__init__(server.host, server.port)

    def validate(self, message):
        kind = message["type"]
        if self.checks:
            (VALIDATORS.get(f"craps_{kind}") or VALIDATORS[kind]).validate(message)

    def receive(self):
        line = self.file.readline()
        if not line:
            return None
        message = json.loads(line)
        self.validate(message)
        if "seq" in message:
            self.events.append(message)
        return message

    def ask(self, **request):
        self.send(**request)
        reply = self.reply()
        if reply["type"] != "error" and f"craps_{request['type']}" in VALIDATORS:
            if request["type"] != "history":
                self.validate(request)
        return reply

    def sit(self, cents=50000, table="t", **fields):
        self.join(table=table, rules=CRAPS, **fields)
        self.number = self.seat["seat"]
        if cents:
            self.do(type="bring", cents=cents)
        return self

    def resume(self, other, **fields):
        self.seat, self.number = other.seat, other.number
        self.do(type="resume", token=other.seat["token"], rules=CRAPS, **fields)
        return self

    def bet_request(self, roll, bets):
        """Each amount is in dollars, or a pair of dollars and whether it works."""
        pairs = {bet: it if isinstance(it, tuple) else (it, None) for bet, it in bets.items()}
        return {"type": "bet", "roll": roll,
                "bets": [{"bet": bet, "cents": round(100 * dollars), "working": working}
                         for bet, (dollars, working) in pairs.items()]}

    def bet(self, roll, bets):
        self.do(**self.bet_request(roll, bets))

    def ready(self, roll):
        self.do(type="ready", roll=roll)

    def share(self, roll):
        return sha256(f"{self.number} {roll}")

    def commit(self, roll):
        self.do(type="commit", roll=roll, commit=sha256(self.share(roll)))

    def reveal(self, roll):
        self.do(type="reveal", roll=roll, share=self.share(roll))

    def caught_up(self):
        """Every event so far."""
        self.do(type="ping")
        self.do(type="ping")
        return self.events

    def last(self, **fields):
        return [event for event in self.caught_up() if fields.items() <= event.items()][-1]

    def record(self, game=None):
        events, more = [], True
        while more:
            page = self.do(type="history", game=game or self.seat["game"], after=len(events),
                           rules=CRAPS)
            events, more = events + page["events"], page["more"]
        return events


def roll_together(players, roll):
    for player in players:
        player.ready(roll)
    return players[0].expect(type="rolled", roll=roll)
