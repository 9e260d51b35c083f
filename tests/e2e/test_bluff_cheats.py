"""The real client at bluff, against servers that cheat. Each must be named, and get nothing."""

import itertools
import json

import pytest
from bluff_players import chain
from harness import dice
from mock_bluff_server import ANTE, MockBluffServer, Round
from mock_server import BROUGHT, GAME, fresh

BLUFF = ("--rules", "bluff")
HARMLESS = {"leave", "ping", "resume", "history"}


def play(server, flags=BLUFF):
    with server:
        return server.run("play", *flags, input=server.answers)


def matches(event, fields):
    return fields.items() <= event.items()


def assert_got_nothing(server):
    """Once the cheat has begun, the client may only repeat what it had sent already."""
    before, after = server.requests[:server.cheat_began], server.requests[server.cheat_began:]
    assert server.given_away() == server.given_away(before)
    assert [each for each in after if each["type"] not in HARMLESS and each not in before] == []


def assert_caught(server, result, charge):
    assert_got_nothing(server)
    assert result.returncode == 1
    assert "the server cannot be trusted" in result.stderr and charge in result.stderr
    assert server.asked("leave") and "Game over" not in result.stdout


# Honest servers


@pytest.mark.parametrize("history, seat, links", [
    ("crc/rrc", 1, 4), ("crrc/cc", 2, 4), ("crf", 1, 2), ("crf", 2, 2), ("cc/rf", 1, 3),
    ("rc/rf", 2, 3)])
def test_an_honest_server_gets_one_link_of_the_chain_at_a_time(history, seat, links):
    server = MockBluffServer(history, seat)
    result = play(server)
    assert result.returncode == 0, result.stderr
    sent = server.given_away()
    assert len(sent) == links and sent == chain(sent[-1])[-links:]
    assert dice("verify", "-", input="\n".join(map(json.dumps, server.events))).returncode == 0


class DropsEveryMove(MockBluffServer):
    def take(self, kind):
        self.wait_for(kind)
        self.hang_up()
        return super().take(kind)


def test_a_move_that_is_lost_is_sent_again_unchanged():
    server = DropsEveryMove()
    assert play(server).returncode == 0
    moves = [request for request in server.requests if request["type"] not in HARMLESS][1:]
    assert moves[0::2] == moves[1::2] and len(server.given_away()) == 4


@pytest.mark.parametrize("move", ["ante", "reveal", "act", "show"])
def test_a_move_may_cross_with_the_opponents_leaving(move):
    class Server(MockBluffServer):
        def take(self, kind):
            if kind != move:
                return super().take(kind)
            request = self.wait_for(kind)
            cents = 0 if kind == "ante" else sum(
                event["cents"] for event in self.events[4:]
                if event["type"] in ("anted", "acted") and event["seat"] == 2)
            balances = [BROUGHT + cents, BROUGHT - cents]
            self.emit("left", seat=2, reason="left")
            self.emit("settled", round=1, winner=1 if cents else None, cents=cents,
                      balances=balances, forfeit=True)
            self.reply(request, "error", code="out_of_turn", message="Too late")
            self.emit("game_over", reason="left", seat=2, balances=balances)
            self.wait_for("nothing")

    result = play(Server())
    assert result.returncode == 0 and "trusted" not in result.stderr, result.stderr


# Cheats that change one event, and then carry on as if all were well


class Alters(MockBluffServer):
    def __init__(self, target, change, *arguments):
        super().__init__(*arguments)
        self.target, self.change, self.cheat_began = target, change, None

    def alter(self, event):
        if self.cheat_began is None and matches(event, self.target):
            self.cheat_began = len(self.requests)
            self.change(event)


def becomes(**fields):
    def change(event):
        seq = event["seq"]
        event.clear()
        event.update(seq=seq, **{"round": 1, **fields})

    return change


def sets(**fields):
    return lambda event: event.update(fields)


def replaces(field, seat, value):
    def change(event):
        event[field][seat - 1] = value(event[field][seat - 1])

    return change


def honest_events(history):
    requests = dict(commit=fresh(), share=fresh(), key=fresh())
    return list(Round(history, 1, fresh(), lambda kind: requests).events())


DEMANDS = {"share 1": dict(type="prompt", ask="reveal", roll=1),
           "share 2": dict(type="prompt", ask="reveal", roll=2),
           "key": dict(type="prompt", ask="show")}


@pytest.mark.parametrize("demand", DEMANDS)
@pytest.mark.parametrize("history, start", [("rc/crc", 0), ("crf", 11), ("cc/rf", 15)])
def test_a_share_or_key_asked_for_at_any_wrong_moment_is_kept(history, start, demand):
    for index, event in list(enumerate(honest_events(history)))[start:]:
        if event != DEMANDS[demand]:
            server = Alters({"seq": 5 + index}, becomes(**DEMANDS[demand]), history)
            charge = "does not follow" if event.get("ask") == "reveal" and demand != "key" else (
                f"a {demand.split()[0]} was asked for")
            assert_caught(server, play(server), charge)


def own(kind, **fields):
    return dict(type=kind, seat=1, **fields)


def other(kind, **fields):
    return dict(type=kind, seat=2, **fields)


def fold_by_client(cents):
    return becomes(type="settled", winner=2, cents=cents, forfeit=True,
                   balances=[BROUGHT - cents, BROUGHT + cents])


def another_die(hand):
    return [hand[0] % 6 + 1, hand[1]]


NOT_MADE = "that you did not make"
ILLEGAL = "Player 2's move is against the rules"
NO_FOLD = "a fold was called, but nobody had folded"
PAYOUT = "payout does not follow"

# The history is crc/rrc unless one is given, and the client is Player 1.
ALTERATIONS = {
    "own commit swapped": (own("anted"), sets(commit=fresh()), NOT_MADE),
    "own ante raised": (own("anted"), sets(cents=2 * ANTE), "does not follow"),
    "other commit left out": (other("anted"), lambda event: event.pop("commit"), '"commit"'),
    "other ante lowered": (other("anted"), sets(cents=1), "does not follow"),
    "second commit": (dict(ask="reveal"), becomes(**other("anted", cents=ANTE, commit=fresh())),
                      "rules allow no"),
    "second ante asked for": (dict(type="dealt"), becomes(type="prompt", ask="ante"),
                              "an ante was asked for out of turn"),
    "own share swapped": (dict(type="dealt"), replaces("shares", 1, lambda _: fresh()),
                          "Player 1's share is not the one committed to"),
    "other share swapped": (dict(type="dealt"), replaces("shares", 2, lambda _: fresh()),
                            "Player 2's share is not the one committed to"),
    "other second share swapped": (dict(type="dealt", roll=2),
                                   replaces("shares", 2, lambda _: fresh()),
                                   "Player 2's share is not the one committed to"),
    "other share left out": (dict(type="dealt"), replaces("shares", 2, lambda _: None),
                             "without Player 2's share"),

    "check made a bet": (own("acted"), sets(action="raise", cents=2 * ANTE), NOT_MADE),
    "call made a fold": (own("acted", step=3), sets(action="fold", cents=0), NOT_MADE),
    "fold made a call": (own("acted", step=3), sets(action="call", cents=2 * ANTE), NOT_MADE,
                         "crf"),
    "last fold made a call": (own("acted", roll=2, step=3), sets(action="call", cents=4 * ANTE),
                              NOT_MADE, "cc/crf"),
    "call overcharged": (own("acted", step=3), sets(cents=3 * ANTE), "does not follow"),
    "act without a prompt": (own("prompt", step=3), becomes(
        **own("acted", roll=1, step=3, action="call", cents=2 * ANTE)), "rules allow no"),
    "act asked for twice": (own("acted"), becomes(
        **own("prompt", ask="act", roll=1, step=1, to_call=0, actions=["call", "raise"])),
        "rules allow no"),
    "price misquoted": (own("prompt", step=3), sets(to_call=1), "does not follow"),
    "raise denied": (own("prompt", step=3), sets(actions=["fold", "call"]), "does not follow"),

    "third raise": (other("acted", step=4), sets(action="raise", cents=4 * ANTE),
                    "no further raise", "crrc/cc"),
    "fold to nothing": (other("acted"), sets(action="fold", cents=0), "no raise to fold to"),
    "raise too large": (other("acted"), sets(cents=50 * ANTE), "does not follow"),
    "call for free": (other("acted"), sets(cents=0), "does not follow", "rc/cc"),
    "out of turn": (own("acted"), sets(seat=2), ILLEGAL),
    "wrong step": (other("acted"), sets(step=4), ILLEGAL),
    "classic wager": (other("acted"), sets(type="wagered"), ILLEGAL),

    "fold for a call": (own("acted", step=3), fold_by_client(ANTE), NO_FOLD),
    "fold for a deal": (dict(type="dealt", roll=2), fold_by_client(3 * ANTE), NO_FOLD),
    "fold for a showdown": (dict(type="shown"), fold_by_client(11 * ANTE), NO_FOLD),
    "wrong folder": (dict(type="settled"), fold_by_client(3 * ANTE), PAYOUT, "rf"),
    "fold pays the raise": (dict(type="settled"), fold_by_client(3 * ANTE), PAYOUT, "crf"),
    "said to leave": (own("acted"), becomes(**own("left", reason="left")), "but you did not"),
    "said to be slow": (dict(type="shown"), becomes(**own("left", reason="timeout")),
                        "but you had answered"),

    "own dice": (dict(type="shown"), replaces("dice", 1, another_die), "dice shown are not"),
    "other dice": (dict(type="shown"), replaces("dice", 2, another_die), "dice shown are not"),
    "other key": (dict(type="shown"), replaces("keys", 2, lambda _: fresh()),
                  "Player 2's key is not the one committed to"),
    "other key left out": (dict(type="shown"), replaces("keys", 2, lambda _: None),
                           "without Player 2's key"),
    "totals": (dict(type="settled"), replaces("totals", 2, lambda total: total % 12 + 1), PAYOUT),
    "payout": (dict(type="settled"), replaces("balances", 1, lambda cents: cents - 1), PAYOUT),
}


@pytest.mark.parametrize("name", ALTERATIONS)
def test_an_altered_event_is_caught(name):
    target, change, charge, *history = ALTERATIONS[name]
    server = Alters(target, change, *history)
    assert_caught(server, play(server), charge)


@pytest.mark.parametrize("ask, fields", [
    ("ante", dict(type="anted", cents=ANTE, commit=fresh())),
    ("act", dict(type="acted", roll=1, step=1, action="call", cents=0))])
def test_a_move_that_is_invented_is_caught(ask, fields):
    class Server(MockBluffServer):
        def send(self, message):
            """In one write with the prompt, so that the client has no time to answer."""
            if message.get("ask") != ask:
                return super().send(message)
            self.cheat_began = len(self.requests)
            invented = dict(seq=message["seq"] + 1, round=1, seat=1, **fields)
            self.write(f"{json.dumps(message)}\n{json.dumps(invented)}\n".encode())
            self.wait_for("nothing")

    with Server() as server:
        client = server.start("play", *BLUFF)
        client.answer("bring", 100)
        assert client.finish() == 1 and NOT_MADE in client.err.text
    assert_got_nothing(server)


@pytest.mark.parametrize("flags, change, charge", [
    (["--rules", "bluff"], becomes(type="seated", seat=1), "rules that were not asked for"),
    (["--rules", "classic"], sets(), "rules that were not asked for"),
    (["--table", "mock"], sets(), "rules that were not asked for"),
    (["--ante", "0.50"], sets(), "not the one that you asked for"),
    (["--rules", "bluff"], sets(ante=50 * ANTE), "not the one that you asked for")])
def test_a_table_is_opened_at_the_stakes_asked_for(flags, change, charge):
    server = Alters(dict(seq=1), change)
    assert_caught(server, play(server, flags), charge)


# Cheats that go back, once the client has shown its hand


class Rewinds(MockBluffServer):
    """Takes the client's `count`th move, drops the connection, and then tells another story."""

    def __init__(self, count, rewrite, excuse=None):
        super().__init__("cc/crc")
        self.count, self.rewrite, self.excuse = count, rewrite, excuse or {}
        self.moves = []
        self.waits_for_kill = False

    def take(self, kind):
        self.moves.append(super().take(kind))
        if len(self.moves) <= self.count:  # the first is the money
            return self.moves[-1]
        self.cheat_began = len(self.requests)
        if self.waits_for_kill:
            self.send({"type": "chat", "seat": self.other, "text": "got it"})
        else:
            self.hang_up()
        self.rewrite(self)
        self.wait_for("nothing")

    def seat_client(self, request):
        self.reply(request, "joined", table="mock", game=GAME, seat=1, token="t", **self.excuse)

    def retell(self, history, key):
        """A story that verifies, with the client's own commit and shares, and no shorter."""
        sent = {kind: iter(self.asked(kind)) for kind in ("ante", "reveal", "show")}
        story = Round(history, 1, key, lambda kind: kind == "act" or next(sent[kind])).events()
        for index, event in enumerate(itertools.islice(story, len(self.events) - 4), 4):
            self.events[index] = dict(event, seq=index + 1, round=1)


def forgets_the_question(server):
    del server.events[-1]


def starts_the_round_again(server):
    del server.events[6:]


def deals_again(server):
    server.retell(server.history, fresh())


def bets_again(server):
    server.retell("rc/crc", server.key)


MOVES = {"first share": 2, "check": 3, "second share": 4, "call": 6, "key": 7}
MISSING, CHANGED = "seen before are now missing", "not the ones that were seen before"


def kill_and_resume(server):
    server.waits_for_kill = True
    with server:
        client = server.start("play", *BLUFF)
        # Only the answers up to this move, so that the client waits, and shows the chat.
        acts = sum(move <= server.count for move in (3, 5, 6))
        client.answer("bring", "\n".join(server.answers.split()[:1 + acts]))
        client.out.expect("got it")
        client.kill()
        return server.run("resume", input="r\nr\nr\nn\n")


@pytest.mark.parametrize("come_back, move, rewrite", [
    (play, "check", forgets_the_question), (kill_and_resume, "key", starts_the_round_again)])
def test_a_game_cannot_be_wound_back(come_back, move, rewrite):
    server = Rewinds(MOVES[move], rewrite)
    assert_caught(server, come_back(server), MISSING)


@pytest.mark.parametrize("move, rewrite", [
    *itertools.product(MOVES, [deals_again]), ("second share", bets_again), ("key", bets_again)])
def test_a_resumed_client_accepts_no_other_story(move, rewrite):
    server = Rewinds(MOVES[move], rewrite)
    result = kill_and_resume(server)
    assert dice("verify", "-", input="\n".join(map(json.dumps, server.events))).returncode == 0
    assert_caught(server, result, CHANGED)


def test_a_reconnected_client_holds_the_server_to_the_first_commit():
    def deals_again_and_goes_on(server):
        key = fresh()
        server.retell(server.history, key)
        shares = [server.moves[-1]["share"], chain(key)[1]]
        server.emit("dealt", round=1, roll=1, shares=shares)

    server = Rewinds(MOVES["first share"], deals_again_and_goes_on)
    assert_caught(server, play(server), "Player 2's share is not the one committed to")


def test_a_reconnected_client_accepts_no_other_last_event():
    def takes_the_bet_back(server):
        server.events[-1].update(to_call=0, actions=["call", "raise"])

    server = Rewinds(MOVES["call"], takes_the_bet_back)
    assert_caught(server, play(server), CHANGED)


@pytest.mark.parametrize("come_back", [play, kill_and_resume])
def test_a_player_who_has_sent_the_key_is_not_folded_unseen_in_an_outage(come_back):
    def calls_time(server):
        balances = [BROUGHT - 5 * ANTE, BROUGHT + 5 * ANTE]
        seq = len(server.events)
        server.events += [dict(type="left", seq=seq + 1, seat=1, reason="timeout"),
                          dict(type="settled", seq=seq + 2, round=1, winner=2, cents=5 * ANTE,
                               forfeit=True, balances=balances),
                          dict(type="game_over", seq=seq + 3, reason="timeout", seat=1,
                               balances=balances)]

    server = Rewinds(MOVES["key"], calls_time)
    server.clocks = {**server.clocks, "reconnect_ms": 1}
    result = come_back(server)
    if come_back is play:
        assert_caught(server, result, "although you had sent your key")
    else:  # the server's acknowledgement, which is the proof, died with the client
        assert_got_nothing(server)
        assert "says that your key never reached it" in result.stderr
        assert "trusted" not in result.stderr and "Game over" in result.stdout


@pytest.mark.parametrize("come_back", [play, kill_and_resume])
def test_a_plea_of_lost_moves_gets_nothing_either(come_back):
    server = Rewinds(MOVES["key"], starts_the_round_again, dict(lost_moves=True, last_seq=6))
    result = come_back(server)
    assert_got_nothing(server)
    assert result.returncode == 1 and "the server has lost moves" in result.stderr
    assert "had been sent your key" in result.stderr
