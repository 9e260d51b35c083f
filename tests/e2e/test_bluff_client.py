"""Bluff as the client plays it, on pipes and at a terminal."""

import json
import re

import pytest
from bluff_players import BLUFF, BluffTable, chain, hands
from harness import BUILD, dice
from mock_server import MockServer
from proxy import Proxy
from terminal import Terminal

KEY = "2" * 64


class Opponent:
    """A peer in seat 2, whose key is always the same."""

    def __init__(self, server, cents=10000):
        self.peer = server.connect().join(table="t", name="Bob", rules=BLUFF)
        self.peer.do(type="bring", cents=cents)

    def play(self, actions, until="settled"):
        """Answers each prompt, and acts as told, up to an event of this type."""
        actions = list(actions)
        while (event := self.peer.expect())["type"] != until:
            asked = {name: event[name] for name in ("round", "roll", "step") if name in event}
            if event.get("ask") == "ante":
                self.peer.do(type="ante", commit=chain(KEY)[0], **asked)
            elif event.get("ask") == "reveal":
                self.peer.do(type="reveal", share=chain(KEY)[event["roll"]], **asked)
            elif event.get("ask") == "show":
                self.peer.do(type="show", key=KEY, **asked)
            elif event.get("ask") == "vote":
                self.peer.ask(type="vote", **asked, **{"continue": True})
            elif event.get("ask") == "act" and event["seat"] == 2:
                self.peer.do(type="act", action=actions.pop(0), **asked)
        return event


def open_table(server, *flags, answers="100", route=None):
    client = (route or server).start("play", "--table", "t", "--rules", "bluff", *flags)
    client.answer("bring", answers)
    return client


def own_dice(text):
    return [int(die) for die in re.findall(r"gets? a (\d)", text)]


def test_a_piped_round_shows_the_dice_the_pot_and_the_costs(server):
    client = open_table(server, "--ante", "$0.50", answers="100\nc\nR\nbet\ncall\nn")
    bob = Opponent(server)
    settled = bob.play(["raise", "call", "raise"])
    assert client.finish() == 0 and "2 rolls verified" in client.err.text
    [shown] = [event for event in bob.peer.events if event["type"] == "shown"]
    (first, second), theirs = hands(1, shown["keys"])
    total = first + second
    assert "Bluff rules, with an ante of $0.50." in client.out.text.split("bring")[0]
    lines = [line for line in client.out.text.splitlines() if line and "Waiting" not in line]
    assert lines[lines.index("Both ante $0.50"):][1:15] == f"""\
Player 1 gets a {first}
Player 1: You hold {first}, pot $1.00. Check or bet $1.00 (C/B)? c
Player 1 checks
Player 2 bets $1.00
Player 1: You hold {first}, pot $2.00. Call $1.00, raise $1.00 more or fold (C/R/F)? R
Player 1 raises $1.00 more
Player 2 calls $1.00
Player 1 gets a {second}, for a total of {total}
Player 1: You hold {total} ({first}+{second}), pot $5.00. Check or bet $2.00 (C/B)? bet
Player 1 bets $2.00
Player 2 raises $2.00 more
Player 1: You hold {total} ({first}+{second}), pot $11.00. Call $2.00 or fold (C/F)? call
Player 1 calls $2.00
Player 1 shows {total} ({first}+{second})""".splitlines()
    assert f"Player 2 shows {sum(theirs)} " in client.out.text
    assert settled["cents"] == (0 if total == sum(theirs) else 650)


def test_an_answer_that_is_not_allowed_is_asked_again(server):
    client = open_table(server, answers="100\nf\n\n5\nb\ncheck\nr\nf\nn")
    assert Opponent(server).play(["raise"])["winner"] == 2
    assert client.finish() == 0
    assert client.out.text.count("Please answer C (check) or B (bet)") == 3
    assert client.out.text.count("Please answer C (call) or F (fold)") == 2


def test_a_short_stack_is_all_in_without_a_question(server):
    client = open_table(server, answers="0.40\nn")
    Opponent(server).play([])
    assert client.finish() == 0 and "hold" not in client.out.text
    assert client.out.text.count("Player 1 is all in, so there is no betting") == 2


def test_history_shows_folded_dice_to_their_owner_alone(server, tmp_path):
    client = open_table(server, answers="100\nc\nc\nf\ny\nf\nn")
    bob = Opponent(server)
    bob.play(["call", "raise", "raise"], until="game_over")
    assert client.finish() == 0
    game = bob.peer.seat["game"]
    assert len(own_dice(client.out.text)) == 3
    assert own_dice(server.run("history", game).stdout) == own_dice(client.out.text)
    review = client.out.text.split("Review: how you lost $2.00")[1]
    assert "luck" in review.lower() and server.run("history", game).stdout.endswith(review)
    stranger = server.run("history", game, env={"XDG_STATE_HOME": str(tmp_path / "other")})
    assert "Player 1 folds" in stranger.stdout and not own_dice(stranger.stdout)
    assert "Review" not in stranger.stdout
    assert dice("history").stdout.split()[-4:] == ["bluff", "lost", "-$2.00", "Bob"]
    assert "2 rounds and 3 rolls" in server.run("verify", game).stdout


def test_a_killed_client_returns_to_its_own_dice_and_no_others(server):
    ada = open_table(server)
    bob = server.start("play", "--table", "t")
    bob.answer("Bluff rules", 100)
    for client, answer in [(ada, "b"), (bob, "f"), (ada, "y"), (bob, "y"), (bob, "b")]:
        client.answer(")? ", answer)
    ada.out.expect("(C/R/F)?")
    ada.kill()
    again = server.start("resume")
    again.answer("(C/R/F)?", "c")
    assert own_dice(again.out.text) == own_dice(ada.out.text) and len(own_dice(ada.out.text)) == 2
    bob.answer("(C/B)?", "c")
    again.answer("(C/B)?", "c")
    again.out.expect("Player 2 shows")


def test_a_server_that_goes_away_holding_the_key_is_pointed_out(server):
    cut = set()

    def cuts(message):
        is_first = message["type"] in ("dealt", "shown") and message["seq"] not in cut
        cut.add(message.get("seq"))
        return is_first

    with Proxy(server, cuts) as proxy:
        client = open_table(server, answers="100\nc\nc\nn", route=proxy)
        Opponent(server).play(["call", "call"])
        assert client.finish() == 0
    losses = re.findall("Lost the server.*", client.err.text)
    assert ["had been sent" in loss for loss in losses] == [False, False, True]
    assert "your key" in losses[2]


def test_a_watcher_sees_no_dice_until_they_are_shown(server):
    table = BluffTable(server).play("rc/c")
    watcher = server.start("watch", "t")
    watcher.out.expect("The pot is $6.00")
    table.act("c").show()
    first, second = hands(1, table.keys)[0]
    assert not own_dice(watcher.out.expect(f"Player 1 shows {first + second} ({first}+{second})"))


def test_tables_gives_the_rules_and_matchmaking_keeps_to_them(server):
    waiting = server.connect().join(rules=BLUFF, ante=250)
    assert "waiting for a player  bluff, ante $2.50" in server.run("tables").stdout
    assert "Bluff" not in server.run("play").stdout
    assert "ante of $2.50" in server.run("play", "--rules", "Bluff").stdout
    waiting.expect(type="seated", seat=2)


def test_rules_that_were_insisted_on_are_not_changed(server):
    waiting = server.connect().join(table="t", rules=BLUFF)
    result = server.run("play", "--table", "t", "--rules", "classic")
    assert result.returncode == 1 and "bluff" in result.stderr
    waiting.do(type="leave")
    with MockServer() as old:
        result = old.run("play", "--rules", "bluff")
    assert result.returncode == 1 and "does not offer the bluff rules" in result.stderr


@pytest.mark.parametrize("arguments, cause", [
    (["local", "--rules", "bluff"], "hidden"), (["play", "--rules", "poker"], "classic, bluff or"),
    (["play", "--ante", 0], "$0.01"), (["bot", "--ante", "1000000.01"], "$1,000,000.00"),
    (["play", "--rules", "classic", "--ante", 1], "no ante"),
    (["play", "--level", "easy"], "--bot"), (["bot", "--level", "hard"], "perfect")])
def test_a_mistake_in_the_flags_is_named(arguments, cause):
    result = dice(*arguments)
    assert result.returncode == 2 and cause in result.stderr


@pytest.mark.parametrize("level", ["easy", "normal", "perfect"])
def test_the_bot_plays_at_each_level_and_is_resumed_at_it(server, tmp_path, level):
    client = server.start("play", "--bot", "--rules", "bluff", "--level", level)
    client.answer("bring", 50)
    client.out.expect("(C/B)?")
    client.kill()
    assert {json.loads(path.read_text()).get("level", "normal")
            for path in tmp_path.glob("state/dice/seats/*")} == {level}
    result = server.run("resume", input="c\nc\nc\nc\nn\n")
    assert result.returncode == 0 and "2 rolls verified" in result.stderr


def test_two_bots_play_bluff(server):
    first = server.start("bot", "--table", "t", "--ante", 2, "--rounds", 5, "--level", "easy")
    first.out.expect("to join")
    second = server.start("bot", "--table", "t")
    assert (first.finish(), second.finish()) == (0, 0)
    assert second.out.text.count("Both ante $2.00") == 5


def test_a_terminal_draws_the_dice_and_enter_checks(server):
    terminal = Terminal([BUILD / "dice", "play", "--server", server.address, "--table", "t",
                         "--rules", "bluff"])
    terminal.answer("to the table?", 100)
    bob = Opponent(server)
    bob.play([], until="dealt")
    terminal.answer("(C/B)? [C]", "")
    assert terminal.text.count("●") == own_dice(terminal.text)[0]
    bob.play(["raise"], until="acted")
    bob.play(["raise"], until="acted")
    terminal.answer("(C/R/F)?", "")
    terminal.expect("Please answer C (call), R (raise) or F (fold)")
    terminal.answer("(C/R/F)?", "f")
    terminal.expect("Bob wins $1.00")
