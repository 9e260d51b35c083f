"""Guests at a table that outlives its games, over the wire."""

from harness import sha256

RULES = ["classic", "bluff"]


class Guest:
    """One person, over any number of connections."""

    def __init__(self, server, name, table="t"):
        self.server, self.name, self.table_name = server, name, table
        self.secret = sha256(f"{name} at {table}")
        self.peer = None

    def request(self, kind, **fields):
        return {"type": kind, "table": self.table_name, "name": self.name, "guest": self.secret,
                "rules": RULES, **fields}

    def connect(self):
        self.peer = self.server.connect()
        return self.peer

    def arrive(self, kind, **fields):
        self.reply = self.connect().do(**self.request(kind, **fields))
        return self

    def join(self, **fields):
        return self.arrive("join", **fields)

    def watch(self, **fields):
        return self.arrive("watch", **fields)

    def do(self, kind, **fields):
        return self.peer.do(type=kind, **fields)

    def heard(self, kind):
        """All such messages that have not been read, up to now. A notice may follow its pong."""
        self.do("ping")
        self.do("ping")
        return [message for message in self.peer.unread if message["type"] == kind]

    def table(self):
        return self.heard("table")[-1]

    def place(self):
        """What it was last told of its game."""
        return [self.reply, *self.heard("rematched")][-1]

    def go_away(self, witness):
        """Drops the connection, and returns once the witness has heard of it."""
        self.peer.close()
        while people(witness.table()).get(self.name, {}).get("present"):
            pass


def people(table):
    return {person["name"]: person for person in table["people"]}


def column(table, field):
    return {person["name"]: person[field] for person in table["people"] if person.get(field)}


def play_game(first, second, cents=100):
    """One round of classic, and a vote to stop. The dice decide."""
    for guest in (first, second):
        guest.do("bring", cents=1000)
    for roll in (1, 2):
        for guest in (first, second):
            guest.do("wager", round=1, roll=roll, cents=cents * (roll == 1))
    first.do("vote", round=1, **{"continue": False})
