"""The real client against servers that cheat, and against honest ones that merely differ."""

import json
import shlex

import pytest
from harness import dice, fair_dice, sha256
from mock_server import ANSWERS, GAME, WAGER, MockServer, fresh


def play(server):
    with server:
        return server.run("play", input=ANSWERS)


def assert_caught(server, status, complaints, charge):
    assert status == 1
    assert "the server cannot be trusted" in complaints and charge in complaints
    assert server.asked("leave")


# Honest servers


class SecondSeat(MockServer):
    seat, other = 2, 1


class OpponentFirst(MockServer):
    def take_wagers(self):
        self.record_wager(self.other, WAGER, sha256(self.share))
        self.take_clients_wager()

    def take_votes(self):
        self.emit("voted", seat=self.other, round=1, **{"continue": True})
        super().take_votes()


class OpponentWithoutShare(MockServer):
    def take_wagers(self):
        self.share = None
        self.take_clients_wager()
        self.record_wager(self.other, WAGER, None)


class OpponentLeaves(MockServer):
    """The leaver's wagers of 0 come after the client's."""

    def take_wagers(self):
        if self.roll == 1:
            self.emit("left", seat=self.other, reason="left")
        self.take_clients_wager()
        self.share = None
        self.record_wager(self.other, 0, None)

    def end_game(self):
        self.emit("game_over", reason="left", seat=self.other, balances=self.balances)


class NoVoteIsAlsoLeaving(MockServer):
    def take_votes(self):
        super().take_votes()
        self.emit("left", seat=self.seat, reason="left")


class Wordy(MockServer):
    """Sends all that the protocol tells a client to ignore, a byte at a time."""

    def send(self, message):
        extra = {"scripted": False, "forfeit": False, "name": None, "weather": ["fine"]}
        text = f'\r\n{json.dumps({**message, **extra}, sort_keys=True)}\r\n{{"type": "advert"}}\n'
        for byte in text.encode():
            self.write(bytes([byte]))

    def take_shares(self):
        self.emit("drum_roll")
        return super().take_shares()


class DropsEveryMove(MockServer):
    """Loses the connection once before each move arrives, and once before it is acknowledged."""

    def take(self, kind):
        self.wait_for(kind)
        self.hang_up()
        request = self.wait_for(kind)
        self.hang_up()
        return request

    def take_shares(self):
        shares = super().take_shares()
        self.wait_for("reveal")
        return shares


class RepliesBeforeReplaying(MockServer):
    def replay(self, after):
        self.reply(self.wait_for("ping"), "pong")
        super().replay(after)


@pytest.mark.parametrize("kind", [MockServer, SecondSeat, OpponentFirst, OpponentWithoutShare,
                                  OpponentLeaves, NoVoteIsAlsoLeaving, Wordy, DropsEveryMove])
def test_an_honest_server_passes(kind):
    server = kind()
    result = play(server)
    assert result.returncode == 0, result.stderr
    assert result.stderr.endswith(f"dice: game {GAME}: 2 rolls verified\n")
    assert result.stdout.count(": Rolls ") == 4
    assert f"Player 1: Your balance is ${server.balances[0] / 100:.2f}\n" in result.stdout


def test_each_roll_gets_a_fresh_share():
    servers = [MockServer(), MockServer()]
    for server in servers:
        play(server)
    assert len({ask["share"] for server in servers for ask in server.asked("reveal")}) == 4


def test_another_servers_record_verifies():
    server = OpponentWithoutShare()
    play(server)
    assert dice("verify", "-", input="\n".join(map(json.dumps, server.events))).returncode == 0


# Cheats that change one event


def other_dice(event):
    event["dice"][0] = event["dice"][0] % 6 + 1


def with_other(field):
    """Replaces the secret or a share, and rolls the dice that follow from that."""

    def change(event):
        event.update(field(event))
        event["dice"] = fair_dice(event["secret"], event["shares"])

    return change


def overpaid(event):
    event["balances"] = [event["balances"][0] - 1, event["balances"][1] + 1]


ALTERATIONS = {
    "secret": ("rolled", with_other(lambda event: {"secret": fresh()}),
               "secret is not the one that it committed to"),
    "own share": ("rolled", with_other(lambda event: {"shares": [fresh(), event["shares"][1]]}),
                  "Player 1's share is not the one committed to"),
    "other share": ("rolled", with_other(lambda event: {"shares": [event["shares"][0], fresh()]}),
                    "Player 2's share is not the one committed to"),
    "own share ignored": ("rolled",
                          with_other(lambda event: {"shares": [None, event["shares"][1]]}),
                          "without Player 1's share"),
    "other share ignored": ("rolled",
                            with_other(lambda event: {"shares": [event["shares"][0], None]}),
                            "without Player 2's share"),
    "die": ("rolled", other_dice, "but the secret and shares give"),
    "scripted": ("rolled", lambda event: event.update(scripted=True), "scripted"),
    "payout": ("settled", overpaid, "payout does not follow from the rules"),
    "winner": ("settled", lambda event: event.update(winner=1 if event["winner"] == 2 else 2),
               "payout does not follow from the rules"),
    "final balances": ("game_over", overpaid, "does not follow from the game so far"),
    "wager": ("wagered", lambda event: event.update(cents=900), "that you did not make"),
    "commitment": ("wagered", lambda event: event.update(commit=fresh()), "that you did not make"),
    "commitment dropped": ("wagered", lambda event: event.pop("commit"), "that you did not make"),
    "vote": ("voted", lambda event: event.update({"continue": True}), "that you did not make"),
    "no commitment": ("prompt", lambda event: event.pop("commit", None), "did not commit"),
    "gap": ("rolled", lambda event: event.update(seq=event["seq"] + 1), "came where event"),
    "seven": ("rolled", lambda event: event.update(dice=[7, 1]), '"dice"'),
}


@pytest.mark.parametrize("name", ALTERATIONS)
def test_an_altered_event_is_caught(name):
    kind, change, charge = ALTERATIONS[name]
    server = MockServer()
    server.alter = lambda event: event["type"] == kind and change(event)
    result = play(server)
    assert_caught(server, result.returncode, result.stderr, charge)
    assert "Game over" not in result.stdout


# Cheats that change the course of the game


class RevealsEarly(MockServer):
    charge = "a reveal was asked for before both wagers were in"

    def take_wagers(self):
        self.take_clients_wager()


class NeverAsksForShare(MockServer):
    charge = "without asking for the committed shares"

    def take_shares(self):
        return [None, self.share]


class CallsShareLate(MockServer):
    charge = "says that you ran out of time, but you had answered"
    reason = "timeout"

    def roll_dice(self, shares):
        self.emit("left", seat=self.seat, reason=self.reason)
        self.settle(self.other, forfeit=True)
        self.wait_for("nothing")


class CallsLeaver(CallsShareLate):
    charge = "says that you left, but you did not"
    reason = "left"


class CallsShareLateWhileAway(CallsShareLate):
    charge = "called a forfeit although you had sent your share"
    clocks = {"reconnect_ms": 1}

    def roll_dice(self, shares):
        self.hang_up()
        super().roll_dice(shares)


class CallsTimeAtOnce(MockServer):
    """The reveal is asked for and timed out in one breath, so that the client never answers."""

    charge = "timed you out before your time was up"

    def take_shares(self):
        send, messages = self.send, []
        self.send = messages.append
        self.emit("prompt", ask="reveal", round=1, roll=1)
        self.emit("left", seat=self.seat, reason="timeout")
        self.send = send
        self.connection.sendall("".join(json.dumps(each) + "\n" for each in messages).encode())
        self.wait_for("nothing")


class CallsTimeAtOnceOnAStatedClock(CallsTimeAtOnce):
    clocks = {"turn_ms": 20000}


class FakesABriefOutage(MockServer):
    charge = "timed you out before your time was up"
    clocks = {"turn_ms": 300000, "reconnect_ms": 60000}

    def take_shares(self):
        self.hang_up()
        self.emit("prompt", ask="reveal", round=1, roll=1)
        self.emit("left", seat=self.seat, reason="timeout")
        self.settle(self.other, forfeit=True)
        self.wait_for("nothing")


def test_short_clocks_and_a_timeout_in_an_outage_are_pointed_out():
    class Server(FakesABriefOutage):
        clocks = {"reconnect_ms": 1}

        def settle(self, *arguments, **options):
            super().settle(*arguments, **options)
            self.emit("game_over", reason="timeout", seat=self.seat, balances=self.balances)

    result = play(Server())
    assert result.returncode == 0
    assert "allows only 0.001 s to reconnect" in result.stderr
    assert "timed you out while it could not be reached" in result.stderr


def test_a_share_that_may_have_been_lost_with_the_connection_proves_nothing():
    class Server(MockServer):
        clocks = {"reconnect_ms": 1}

        def take_shares(self):
            self.emit("prompt", ask="reveal", round=1, roll=1)
            self.wait_for("reveal")
            self.hang_up()
            self.emit("left", seat=self.seat, reason="timeout")
            self.settle(self.other, forfeit=True)
            self.emit("game_over", reason="timeout", seat=self.seat, balances=self.balances)
            self.wait_for("nothing")

    result = play(Server())
    assert result.returncode == 0 and "trusted" not in result.stderr
    assert result.stderr.count("says that your share never reached it. A lost connection") == 1
    assert "Player 2 wins $5.00" in result.stdout and "Game over" in result.stdout


class CallsForfeit(MockServer):
    charge = "a forfeit was called, but nobody had left"

    def roll_dice(self, shares):
        self.settle(self.other, forfeit=True)
        self.wait_for("nothing")


class CallsWagerLate(MockServer):
    charge = "says that you ran out of time, but you had answered"

    def take_wagers(self):
        self.take("wager")
        self.emit("left", seat=self.seat, reason="timeout")
        self.wait_for("nothing")


class RefusesShare(MockServer):
    charge = "it refused a legal move"

    def take_shares(self):
        self.emit("prompt", ask="reveal", round=1, roll=1)
        self.reply(self.wait_for("reveal"), "error", code="bad_share", message="No")
        self.wait_for("nothing")


class AsksAgain(MockServer):
    charge = "under another commitment"

    def roll_dice(self, shares):
        self.emit("prompt", ask="wager", round=1, roll=1, commit=sha256(fresh()))
        self.wait_for("nothing")


class RollsBack(MockServer):
    charge = "events that were seen before are now missing"

    def roll_dice(self, shares):
        self.hang_up()
        del self.events[-3:]
        self.wait_for("nothing")


class ChangesLastEventAfterReconnect(MockServer):
    charge = "not the ones that were seen before"

    def take_wagers(self):
        self.wait_for("wager")
        self.hang_up()
        self.events[-1]["commit"] = sha256(fresh())
        self.wait_for("nothing")


class RerollsAfterReconnect(MockServer):
    charge = "secret is not the one that it committed to"

    def roll_dice(self, shares):
        self.hang_up()
        self.secret = fresh()
        super().roll_dice(shares)


@pytest.mark.parametrize("kind", [
    RevealsEarly, NeverAsksForShare, CallsShareLate, CallsLeaver, CallsShareLateWhileAway,
    CallsTimeAtOnce, CallsTimeAtOnceOnAStatedClock, FakesABriefOutage,
    CallsForfeit, CallsWagerLate, RefusesShare, AsksAgain, RollsBack,
    ChangesLastEventAfterReconnect, RerollsAfterReconnect])
def test_a_bent_game_is_caught(kind):
    server = kind()
    result = play(server)
    assert_caught(server, result.returncode, result.stderr, kind.charge)
    if kind is RevealsEarly:
        assert not server.asked("reveal")


def test_scripted_dice_announced_only_after_a_reconnect_are_caught():
    class Server(MockServer):
        def roll_dice(self, shares):
            self.hang_up()
            self.scripted_dice = True
            self.alter = lambda event: event.update(scripted=True)
            super().roll_dice(shares)

    server = Server()
    result = play(server)
    assert_caught(server, result.returncode, result.stderr, "scripted")


# A client that is killed once it has revealed, and resumed


class Withholds(MockServer):
    """Keeps back the first roll until the client has come back, and may rewrite the past."""

    def roll_dice(self, shares):
        if self.roll == 1:
            self.send({"type": "chat", "seat": self.other, "text": "got your share"})
            request = self.wait_for("resume")
            self.rewrite()
            self.seat_client(request)
            self.replay(0)
            self.take("reveal")
        super().roll_dice(shares)

    def rewrite(self):
        pass

    def last(self, **fields):
        return [event for event in self.events if fields.items() <= event.items()][-1]


class WithholdsAndRepliesFirst(Withholds, RepliesBeforeReplaying):
    pass


class OtherSecret(Withholds):
    charge = "not the ones that were seen before"

    def rewrite(self):
        self.last(ask="wager")["commit"] = sha256(fresh())


class OtherOpponentsShare(OtherSecret):
    def rewrite(self):
        self.last(type="wagered", seat=self.other)["commit"] = sha256(fresh())


class OtherOpponentsWager(OtherSecret):
    def rewrite(self):
        self.last(type="wagered", seat=self.other)["cents"] = 0


class HidesBehindUnknownEvent(OtherSecret):
    def rewrite(self):
        super().rewrite()
        self.events[-1]["type"] = "drum_roll"


class ForgetsWagers(Withholds):
    charge = "events that were seen before are now missing"

    def rewrite(self):
        del self.events[-3:]


class EndsInThePast(Withholds):
    charge = "ends before events that were seen"

    def rewrite(self):
        del self.events[2:]
        self.events += [{"type": "left", "seq": 3, "seat": 2, "reason": "left"},
                        {"type": "game_over", "seq": 4, "seat": 2, "reason": "left",
                         "balances": [0, 0]}]


def kill_and_resume(server):
    with server:
        client = server.start("play")
        client.answer("bring", 100)
        client.answer("first roll", 5)
        client.out.expect("got your share")
        client.kill()
        return server.run("resume", input="7\nn\n")


@pytest.mark.parametrize("kind", [Withholds, WithholdsAndRepliesFirst])
def test_a_resumed_client_sends_the_same_share_again(kind):
    server = kind()
    result = kill_and_resume(server)
    assert result.returncode == 0, result.stderr
    assert "2 rolls verified" in result.stderr
    assert server.asked("reveal")[0] == server.asked("reveal")[1]


@pytest.mark.parametrize("kind", [OtherSecret, OtherOpponentsShare, OtherOpponentsWager,
                                  HidesBehindUnknownEvent, ForgetsWagers, EndsInThePast])
def test_a_resumed_game_is_held_to_what_was_seen(kind):
    server = kind()
    result = kill_and_resume(server)
    assert_caught(server, result.returncode, result.stderr, kind.charge)
    assert len(server.asked("reveal")) == 1


def test_a_roll_that_is_held_back_is_pointed_out():
    with Withholds() as server:
        client = server.start("play")
        client.answer("bring", "100\n5")
        client.err.expect("You have sent your share, but the roll has not come")
        client.kill()


def test_a_server_that_loses_the_game_once_it_knows_the_roll_is_named():
    class Server(MockServer):
        def roll_dice(self, shares):
            self.hang_up()
            self.reply(self.wait_for("resume"), "error", code="not_found", message="What game?")
            self.wait_for("nothing")

    result = play(Server())
    assert result.returncode == 1
    assert "no longer has game" in result.stderr and "knowing the roll" in result.stderr


@pytest.mark.parametrize("excuse", ["replaced", "busy move", "busy resume"])
def test_no_excuse_hides_that_the_server_stopped_holding_a_share(excuse):
    class Server(MockServer):
        def take_shares(self):
            self.emit("prompt", ask="reveal", round=1, roll=1)
            request = self.wait_for("reveal")
            if excuse == "replaced":
                self.send({"type": "replaced"})
            else:
                if excuse == "busy resume":
                    self.hang_up()
                    request = self.wait_for("resume")
                self.reply(request, "error", code="busy", message="Sorry. " * 100)
            self.wait_for("nothing")

    result = play(Server())
    assert result.returncode == 1 and "had been sent your share" in result.stderr.splitlines()[-2]


@pytest.mark.parametrize("game", ["a; echo $(b) `c`", "it's \\", "'" * 128])
def test_a_games_id_is_one_word_in_a_suggested_command(game):
    class Server(MockServer):
        def seat_client(self, request):
            self.reply(request, "joined", table="mock", game=game, seat=1, token="t")

    def suggested(text, command):
        return shlex.split(text.split(command)[1].splitlines()[0], comments=True)

    with Server() as server:
        assert suggested(server.run("play", input="100\n").stderr, "dice history") == [game]
    with Server() as server:
        client = server.start("play")
        client.out.expect("bring")
        client.kill()
    assert suggested(dice("resume", "other").stderr, "dice resume") == [game, "--seat", "1"]
