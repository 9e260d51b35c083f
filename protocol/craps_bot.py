#!/usr/bin/env python3
"""Plays the pass line with odds at a craps table, gives a share of each roll, and checks the dice.

To make it yours, change choose_bets. To stay short it does not check its payouts or reconnect:
craps-table.md says what else a client owes to a host that it does not trust.
"""

import argparse
import hashlib
import json
import secrets
import socket
import sys
from typing import Any

Message = dict[str, Any]

BRINGS = 50000
BRING_ID, LEAVE_ID = 1, 2


def choose_bets(point: int | None, bets: dict[str, int], minimum: int) -> dict[str, int]:
    """The stakes to set, in cents, given those that are up."""
    if point is None:
        return {"pass": max(1000, minimum)}
    flat = bets.get(f"pass on {point}")
    return {f"odds pass on {point}": flat} if flat else {}


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def dice_from(roll: int, secret: str, shares: list[str | None]) -> list[int]:
    digest = ":".join([f"dice/craps/1:{roll}:{secret}", *(each or "" for each in shares)]).encode()
    faces: list[int] = []
    while len(faces) < 2:
        digest = hashlib.sha256(digest).digest()
        faces += [byte % 6 + 1 for byte in digest if byte < 252]
    return faces[:2]


class Bot:
    def __init__(self, rolls: int) -> None:
        self.rolls_left = rolls
        self.seat = 0
        self.is_seated = False  # until its `bring` is answered, events are of the past
        self.minimum = 0
        self.point: int | None = None
        self.bets: dict[str, int] = {}
        self.share = ""
        self.open_prompt: Message | None = None
        self.commits: list[str | None] = []  # the server's, and then the seats'

    def answer(self, prompt: Message) -> list[Message]:
        roll = {"roll": prompt["roll"]}
        if prompt["ask"] == "bet":
            bets = choose_bets(self.point, self.bets, self.minimum)
            listed = [{"bet": bet, "cents": cents} for bet, cents in bets.items()]
            return [{"type": "bet", **roll, "bets": listed}, {"type": "ready", **roll}]
        if prompt["ask"] == "commit" and self.seat in prompt["seats"]:
            self.share = secrets.token_hex(32)
            return [{"type": "commit", **roll, "commit": sha256(self.share)}]
        if prompt["ask"] == "reveal" and prompt["commits"][self.seat - 1] == sha256(self.share):
            return [{"type": "reveal", **roll, "share": self.share}]
        return []

    def check(self, rolled: Message) -> None:
        opened = [each and sha256(each) for each in [rolled["secret"], *rolled["shares"]]]
        fair = dice_from(rolled["roll"], rolled["secret"], rolled["shares"])
        if opened != self.commits or rolled["dice"] != fair:
            sys.exit(f"Roll {rolled['roll']} does not follow from its commitments")

    def follow(self, event: Message) -> None:
        kind = event["type"]
        if kind == "snapshot":
            self.minimum, self.point = event["house"]["minimum"], event["point"]
        elif kind == "prompt":
            self.open_prompt = event
            if event["ask"] == "bet":
                self.commits = [event["commit"]]
            self.commits += event.get("commits", [])
        elif kind == "rolled":
            self.check(event)
            self.point = event["point"]
            self.rolls_left -= self.is_seated
        elif kind == "paid" and event["seat"] == self.seat and self.is_seated:
            self.bets = {bet["bet"]: bet["cents"] for bet in event["bets"]}
            print(f"Roll {event['roll']}: ${event['cash'] / 100:.2f} in hand")

    def take(self, message: Message) -> list[Message]:
        """Returns the requests that the message calls for."""
        if message["type"] == "joined":
            self.seat = message["seat"]
            print(f"Seat {self.seat} at table {message['table']}, game {message['game']}")
            return [{"type": "bring", "cents": BRINGS, "id": BRING_ID}]  # a match refuses it
        if message["type"] == "error" and message["code"] in ("bad_bet", "insufficient_funds"):
            print(message["message"])
        elif message["type"] == "error" and message["code"] != "out_of_turn":  # as when late
            sys.exit(message["message"])
        self.is_seated |= message.get("id") == BRING_ID
        self.follow(message)
        if not (self.is_seated and self.open_prompt):
            return []
        prompt, self.open_prompt = self.open_prompt, None
        return self.answer(prompt) if self.rolls_left > 0 else [{"type": "leave", "id": LEAVE_ID}]


def play(connection: socket.socket, join: Message, bot: Bot) -> None:
    connection.sendall(json.dumps(join).encode() + b"\n")
    for line in connection.makefile("rb"):
        message = json.loads(line)
        if message["type"] == "game_over" or message.get("id") == LEAVE_ID:
            return
        connection.sendall("".join(json.dumps(each) + "\n" for each in bot.take(message)).encode())
    sys.exit("The server closed the connection")


def main() -> None:
    parser = argparse.ArgumentParser(description="Play craps for a while.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=7711)
    parser.add_argument("--table", help="a private table (default: a public one)")
    parser.add_argument("--rolls", type=int, default=100, help="default: 100")
    options = parser.parse_args()
    join = {"type": "join", "table": options.table, "name": "Example", "rules": ["craps"],
            "shares": True}
    try:
        with socket.create_connection((options.host, options.port)) as connection:
            play(connection, join, Bot(options.rolls))
    except OSError as error:
        sys.exit(f"{options.host}, port {options.port}: {error}")


if __name__ == "__main__":
    main()
