"""An evening at the terminal: pace, names, coming back, and what follows a game."""

import json
import re
import signal
import time

import pytest
from harness import BUILD, CASES, PATIENCE, dice, wait_until_asleep
from mock_bluff_server import ANTE, MockBluffServer
from mock_server import MockServer
from terminal import Terminal

BRING, FIRST, SECOND, VOTE = "to the table?", "first roll?", "second roll?", "(Y/N)?"
RETURN = "Return to it (Y/N)?"


@pytest.fixture
def server(start_server):
    """Player 1 wins every round."""
    return start_server("--scripted-dice", "6,1,2,3")


def at(server, *arguments, **options):
    return Terminal([BUILD / "dice", *arguments, "--server", server.address], **options)


def against_peer(server, name="Bob"):
    ada = at(server, "play", "--table", "t", "--name", "Ada")
    ada.answer(BRING, 100)
    bob = server.connect().join(table="t", name=name)
    bob.do(type="bring", cents=10000)
    ada.expect_end(FIRST)
    return ada, bob


def wager(peer, round, roll, cents=200):
    peer.expect(type="prompt", ask="wager", round=round, roll=roll)
    peer.do(type="wager", round=round, roll=roll, cents=cents)


def wagered(peer, round, roll):
    return peer.expect(type="wagered", seat=1, round=round, roll=roll)["cents"]


# Pace


def test_enter_repeats_the_last_wager_and_says_yes(server):
    ada, bob = against_peer(server)
    assert ada.text.count("/help") == 1 and f"{BRING} (or /help) 100" in ada.text
    wager(bob, 1, 1)
    ada.answer(f"Bob wagers $2.00 How much do you wager on the {FIRST}", "")
    ada.expect("not an amount")
    ada.answer(FIRST, "7.5")
    wager(bob, 1, 2)
    ada.answer(f"{SECOND} [$7.50]", "")
    assert wagered(bob, 1, 2) == 750
    ada.answer(f"{VOTE} [Y]", "")
    assert bob.expect(type="voted", seat=1)["continue"]


def test_a_wager_that_cannot_be_repeated_is_not_offered(server):
    ada, bob = against_peer(server)
    wager(bob, 1, 1)
    ada.answer(FIRST, 60)
    ada.expect_end(SECOND)
    assert ada.lines[-1].endswith(SECOND)


def test_a_player_who_is_all_in_is_not_asked(server):
    ada, bob = against_peer(server)
    wager(bob, 1, 1)
    ada.answer(FIRST, "all")
    assert wagered(bob, 1, 2) == 0
    ada.expect("You are all in")
    assert SECOND not in ada.text


def test_nobody_is_asked_to_wager_against_a_player_who_has_left(server):
    ada, bob = against_peer(server)
    wager(bob, 1, 1)
    ada.answer(FIRST, 1)
    ada.expect_end(SECOND)
    bob.do(type="leave")
    ada.expect("Game over")
    assert "Bob has left the table" in ada.text and "You wager nothing" in ada.text
    assert "You win $2.00" in ada.text


def test_dice_local_keeps_its_texts_at_a_terminal(start_server):
    local = at(start_server("--scripted-dice", "6,1,2,6"), "local", columns=120)
    for line in (CASES / "duel-broke.out").read_text().splitlines():
        if "? " in line:
            question, answer = line.split("? ")
            local.answer(question + "?", answer)
    assert local.finish() == 0
    assert set((CASES / "duel-broke.out").read_text().splitlines()) <= set(local.lines)


def test_the_bell_rings_after_a_wait_and_a_low_clock_counts_down():
    class Server(MockServer):
        def play(self):
            time.sleep(3.1)
            super().play()

        def take_wagers(self):
            if self.roll == 1:
                self.reply(self.wait_for("chat"), "ok")
                self.send({"type": "warning", "seat": 1, "ms_left": 99050})
            super().take_wagers()

    with Server() as server:
        ada = at(server, "play")
        ada.answer(BRING, 100)
        ada.expect_end(FIRST)
        assert b"\a" in ada.raw.split(b"Round 1")[1]
        ada.type("/say thinking\r")
        ada.expect("* You have 100 seconds left to answer.")
        ada.wait_until(lambda: re.match(r"\[\d\d s\] How much", ada.lines[-1]))
        ada.type("1\r")
        ada.expect_end(SECOND)
        assert ada.lines[-1].startswith("How much")
        ada.kill()


# Names


@pytest.mark.parametrize("name, shown", [
    ("Zoë", "Zoë"), ("Mary Jane", "Mary Jane"), (None, "Your opponent"), ("You", '"You"'),
    ("Ada wins $9.", '"Ada wins $9."'), ("Player 1", '"Player 1"'), ("Yousef", "Yousef")])
def test_a_name_stands_for_a_seat_unless_it_could_mislead(server, name, shown):
    ada, _ = against_peer(server, name)
    assert f"You have $100.00\n{shown} has $100.00" in ada.text


def test_a_watcher_sees_both_names(server):
    against_peer(server)
    at(server, "watch", "t").expect("Ada has $100.00\nBob has $100.00")


def test_opening_a_table_is_said(server):
    at(server, "play", "--table", "fridya").expect('Nobody was at "fridya", so a new table')


# Coming back


@pytest.mark.parametrize("arguments", [["play"], ["play", "--table", "T"]])
def test_a_held_seat_is_offered(server, arguments):
    ada, bob = against_peer(server)
    ada.answer(FIRST, 5)
    wagered(bob, 1, 1)
    ada.kill()
    ada = at(server, *arguments)
    ada.answer(RETURN, "")
    assert 'Your seat at t is still being held, for "Ada", against "Bob".' in ada.text
    ada.expect("You wager $5.00")
    bob.do(type="wager", round=1, roll=1, cents=0)
    ada.expect_end(f"{SECOND} [$5.00] (or /help)")


def test_a_seat_is_resumed_by_the_start_of_its_games_id(server):
    ada, bob = against_peer(server)
    ada.kill()
    assert "no such seat" in dice("resume", bob.seat["game"] + "0").stderr
    at(server, "resume", bob.seat["game"][:4].upper()).expect_end(FIRST)


def test_a_seat_is_not_offered_while_it_is_played_or_to_another_table_or_name(server):
    ada, _ = against_peer(server)
    at(server, "play").expect_end(BRING)
    ada.kill()
    at(server, "play", "--table", "other").expect_end(BRING)
    at(server, "play", "--name", "Cy").expect_end(BRING)


def test_a_seat_that_is_declined_stays_and_the_next_is_offered(server):
    players = [at(server, "play", "--table", "t", "--name", "Ada")]
    players[0].answer(BRING, 5)
    players.append(at(server, "play", "--table", "t", "--name", "Bob"))
    players[1].answer(BRING, 5)
    for player in players:
        player.expect_end(FIRST)
        player.kill()
    first = at(server, "play")
    first.answer(RETURN, "n")
    first.wait_until(lambda: first.text.count("still being held") == 2)
    second = at(server, "play")
    for terminal in (first, second):
        terminal.answer(RETURN, "y")
        terminal.expect_end(FIRST)
    assert ("Ada has" in first.text) != ("Ada has" in second.text)


def test_a_game_against_the_bot_is_offered_with_the_bot(server):
    ada = at(server, "play", "--bot")
    ada.answer(BRING, 10)
    ada.expect_end(FIRST)
    ada.kill()
    ada = at(server, "play", "--bot")
    for question, answer in [(RETURN, ""), (FIRST, 1), (SECOND, 1)]:
        ada.answer(question, answer)
    ada.expect("You win")


def test_a_game_that_ended_meanwhile_is_mentioned_once(start_server):
    server = start_server("--reconnect-timeout", 0.05)
    ada, bob = against_peer(server)
    wager(bob, 1, 1)
    ada.kill()
    wager(bob, 1, 2)
    bob.expect(type="game_over")
    again = at(server, "play", "--table", "t")
    again.expect_end(BRING)
    assert f"dice history {bob.seat['game'][:8]}" in " ".join(again.text.split())
    later = at(server, "play", "--table", "t")
    later.expect_end(BRING)
    assert "ended" not in later.text


def test_an_honest_ending_of_bluff_agrees_with_the_saved_seat(start_server):
    server = start_server("--reconnect-timeout", 0.05)
    ada = at(server, "play", "--bot", "--rules", "bluff")
    ada.answer(BRING, 100)
    ada.expect_end("(C/B)?")
    ada.kill()
    game = dice("history").stdout.split()[0]
    deadline = time.monotonic() + PATIENCE
    while "game_over" not in server.run("history", game, "--json").stdout:
        assert time.monotonic() < deadline
    again = at(server, "play", "--bot", columns=200)
    again.expect_end(BRING)
    assert f"to see how: dice history {game[:8]}" in again.text


class EndsMeanwhile(MockServer):
    """Takes the client's share, and once the client has been killed has it fold this wager."""

    def __init__(self, wager):
        super().__init__()
        self.wager = wager

    def take_shares(self):
        super().take_shares()
        self.send({"type": "chat", "seat": 2, "text": "got it"})
        request = self.wait_for("history")
        self.send = lambda message: None
        self.emit("left", seat=1, reason="timeout")
        own_wager = next(event for event in self.events if event["type"] == "wagered")
        own_wager["cents"] = self.stakes[0] = self.wager
        self.settle(2, forfeit=True)
        self.emit("game_over", reason="timeout", seat=1, balances=self.balances)
        del self.send
        self.reply(request, "history", events=self.events, more=False)
        self.wait_for("nothing")


@pytest.mark.parametrize("wager, charge, proved", [
    (500, "says that your share never reached it", False),
    (9000, "not the ones that were seen before", True)])
def test_a_game_that_ended_meanwhile_is_held_to_the_saved_seat(wager, charge, proved):
    with EndsMeanwhile(wager) as server:
        ada = server.start("play")
        ada.answer("bring", "100\n5")
        ada.out.expect("got it")
        ada.kill()
        again = at(server, "play", columns=400)
        again.expect(charge)
        assert not proved or again.finish() == 1
        again.kill()
    assert ("cannot be trusted" in again.text) == proved
    assert dice("verify", "-", input="\n".join(map(json.dumps, server.events))).returncode == 0


def test_piped_answers_never_go_to_a_held_seat(server):
    ada, _ = against_peer(server)
    ada.kill()
    result = server.run("play", "--table", "t", input="100\n")
    assert result.returncode == 1 and '"dice resume" would return' in result.stderr


# The list of games


def test_history_lists_opponent_rules_result_and_money(server):
    ada, bob = against_peer(server)
    for roll, question in [(1, FIRST), (2, SECOND)]:
        wager(bob, 1, roll)
        ada.answer(question, 1)
    ada.expect_end(VOTE)
    ada.kill()
    game = bob.seat["game"]
    assert dice("history").stdout.split()[-4:] == ["classic", "unfinished", "-", "Bob"]
    bob.do(type="leave")
    replay = at(server, "history", game[:3].upper())
    assert replay.finish() == 0 and "You win $4.00" in replay.text
    listing = at(server, "history")
    assert listing.finish() == 0
    assert listing.lines[0].split() == ["game", "date", "opponent", "rules", "result", "money"]
    [row] = listing.lines[1:]
    assert re.fullmatch(rf"{game[:8]}  [\d-]+ [\d:]+  Bob +classic +won +\+\$4.00", row)
    assert dice("history").stdout.startswith(f"{game}  ")
    listed = json.loads(dice("history", "--json").stdout)
    assert (listed["game"], listed["opponent"], listed["gain"]) == (game, "Bob", 400)


# After the game

REMATCH = "or type to chat:"


def two_friends(server):
    ada = at(server, "play", "--table", "t", "--name", "Ada")
    ada.expect_end(BRING)
    return ada, at(server, "play", "--table", "t", "--name", "Bob")


def go_all_in(friends, brought):
    for friend in friends:
        friend.answer(BRING, brought)
    for friend in friends:
        friend.answer(FIRST, "all")
    for friend in friends:
        friend.expect_end(REMATCH)


def test_friends_chat_and_play_again_with_one_key_and_a_score(server):
    ada, bob = two_friends(server)
    watcher = at(server, "watch", "t", "--name", "Cy")
    ada.expect("Cy is watching.")
    go_all_in([ada, bob], 10)
    bob.type("good game\r")
    ada.expect("[chat] Bob says: good game")
    watcher.answer(REMATCH, "again!")
    bob.expect('[chat] Cy says: again!')
    bob.type("\r")
    ada.expect("Bob wants a rematch")
    ada.type("\r")
    ada.expect_end(f"{BRING} [$10.00]")
    go_all_in([ada, bob], "")
    for terminal, first, second in [(ada, "You", "Bob"), (bob, "Ada", "You"),
                                    (watcher, "Ada", "Bob")]:
        terminal.wait_until(lambda: re.search(
            rf"{first} +2 wins +\+\$20.00 .*\n{second} +0 wins +-\$20.00", terminal.text))
    bob.type("q\r")
    ada.expect("Bob has left")
    for terminal in (ada, watcher):
        terminal.type("q\r")
    assert [terminal.finish() for terminal in (bob, ada, watcher)] == [0, 0, 0]
    assert len(dice("history").stdout.splitlines()) == 2


def test_a_no_that_comes_after_the_other_players_does_not_leave(server):
    ada, bob = two_friends(server)
    for question, answer in [(BRING, 10), (FIRST, 1), (SECOND, 1)]:
        for friend in (ada, bob):
            friend.answer(question, answer)
    bob.expect_end(VOTE)
    ada.answer(VOTE, "n")
    bob.answer(REMATCH, "n")
    bob.expect("The game was already over")
    assert "Game over -- Ada chose to stop." in bob.text
    bob.answer(REMATCH, "n")
    assert bob.finish() == 0


def test_a_vote_does_not_count_again_in_the_rematch(server):
    ada, bob = two_friends(server)
    for game in (1, 2):
        for question, answer in [(BRING, 10), (FIRST, 1), (SECOND, 1)]:
            for friend in (ada, bob):
                friend.answer(question, answer)
        ada.expect_end(VOTE)
        assert ada.text.count("Game over") == game - 1
        ada.type("n\r")
        ada.answer(REMATCH, "")
        bob.expect_end("Enter to accept, Q to leave, or type to chat:")
        bob.type("\r")


def test_a_half_typed_line_outlasts_the_other_players_leaving(server):
    ada, bob = two_friends(server)
    go_all_in([ada, bob], 10)
    ada.type("see you")
    ada.expect_end("see you")
    bob.type("\004")
    ada.expect("Bob has left")
    ada.type(" soon")
    ada.answer("see you soon", "")
    ada.expect("You say: see you soon")


@pytest.mark.parametrize("stores", [False, True])
def test_a_rematch_outlives_a_restart(start_server, restart, tmp_path, stores):
    server = start_server("--scripted-dice", "3,3,1,2,1,1",
                          *(["--db", tmp_path / "games.db"] if stores else []))
    friends = two_friends(server)
    go_all_in(friends, 10)
    friends[0].type("\r")
    friends[1].expect("Ada wants a rematch")
    server.kill()
    friends[1].expect("Lost the server")
    friends[1].type("\r")
    wait_until_asleep(friends[1].process)
    restart(server)
    go_all_in(friends, "" if stores else 10)
    assert all(friend.text.count("Score: ") == 2 for friend in friends)


def test_a_rematch_that_began_during_an_outage_offers_the_same_money(
        start_server, restart, tmp_path):
    server = start_server("--scripted-dice", "3,3,1,2,1,1", "--db", tmp_path / "games.db")
    ada, bob = two_friends(server)
    go_all_in([ada, bob], 10)
    ada.type("\r")
    bob.expect("Ada wants a rematch")
    ada.process.send_signal(signal.SIGSTOP)
    restart(server)
    bob.expect("Connected again")
    bob.type("\r")
    bob.expect_end(BRING)
    ada.process.send_signal(signal.SIGCONT)
    go_all_in([ada, bob], "")


def test_the_score_outlives_a_killed_client(server):
    ada, bob = two_friends(server)
    go_all_in([ada, bob], 10)
    for friend in (ada, bob):
        friend.type("\r")
    ada.expect_end(BRING)
    ada.kill()
    ada = at(server, "play", "--table", "t")
    ada.answer(RETURN, "")
    go_all_in([ada, bob], 5)
    assert "Score: you 2, Bob 0. You are up $15.00." in ada.text


def test_the_bot_accepts_a_rematch(start_server):
    ada = at(start_server("--scripted-dice", "1,6"), "play", "--bot")
    go_all_in([ada], 10)
    ada.type("\r")
    go_all_in([ada], 20)
    assert "Score: you 0, Bot 2. You are down $30.00." in ada.text
    ada.type("quit\r")
    assert ada.finish() == 0 and "no seat" in dice("resume").stderr


def test_a_rematch_at_other_stakes_is_caught_in_the_second_seat_too():
    class Server(MockBluffServer):
        def end_game(self):
            super().end_game()
            self.take("rematch")
            self.events = []
            self.send(dict(type="rematched", table="mock", game="next", seat=2, token="t"))
            self.emit("seated", seat=1, rules="bluff", ante=50 * ANTE)
            self.emit("seated", seat=2)

    with Server("rf", seat=2) as server:
        bob = at(server, "play", "--rules", "bluff", columns=200)
        for question, answer in [(BRING, 100), ("(C/R/F)?", "f"), (VOTE, "n"), (REMATCH, "")]:
            bob.answer(question, answer)
        assert bob.finish() == 1 and "ante is not the one that you asked for" in bob.text
