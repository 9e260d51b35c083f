"""Tables that outlive their games, as people at terminals meet them."""

import json
import re
import signal
import time

import pytest
from guests import Guest, play_game
from harness import BUILD, Client, dice
from mock_server import MockServer
from proxy import Proxy
from terminal import Terminal
from test_evening import BRING, FIRST, RETURN, SECOND, VOTE, at, go_all_in

IDLE = "or type to chat:"
MAY_WAIT = f"Enter to wait for a seat, Q to leave, {IDLE}"
AGREE = "Agree (Y/N)?"


@pytest.fixture
def server(start_server, tmp_path):
    """Player 1 wins every classic round."""
    return start_server("--scripted-dice", "6,1,2,3", "--db", tmp_path / "games.db")


def sit(server, name, *flags, until=BRING):
    terminal = at(server, "play", "--table", "t", *(["--name", name] if name else []), *flags)
    terminal.expect_end(until)
    return terminal


def in_view(terminal):
    return "\n".join(terminal.lines[-24:])


def see(terminal, pattern):
    terminal.wait_until(lambda: re.search(pattern, in_view(terminal)))


def close_window(terminal):
    terminal.process.send_signal(signal.SIGHUP)
    terminal.finish()


def guest_files(tmp_path):
    return list(tmp_path.glob("state/dice/guests/*"))


# Guests


def test_the_secret_is_saved_before_it_is_sent_and_is_one_tables_alone(server, tmp_path):
    saved = {}

    def note(message):
        if "guest" in message:
            saved[message["guest"]] = [path.read_text() for path in guest_files(tmp_path)]

    for table in ("t", "u"):
        with Proxy(server, note) as proxy:
            ada = at(proxy, "play", "--table", table)
            ada.answer(BRING, "/quit")
            assert ada.finish() == 0
    assert len(saved) == 2
    assert all(secret in "".join(files) for secret, files in saved.items())
    assert all(path.stat().st_mode & 0o077 == 0 for path in guest_files(tmp_path))


def test_the_link_alone_leads_back_to_ones_own_score_and_a_stranger_gets_none(server):
    ada, bob = sit(server, "Ada"), sit(server, "Bob")
    go_all_in([ada, bob], 10)
    close_window(bob)
    ada.expect("Bob is away")
    bob = sit(server, None, until=IDLE)
    assert "Score: you 0, Ada 1. You are down $10.00." in bob.text and "Round 1" not in bob.text
    assert 'You are back as "Bob"' in bob.text
    ada.expect("Bob is back")
    assert "Score: you 1, Bob 0." in ada.text
    bob.type("q\r")
    ada.expect("A seat is free")
    cy = sit(server, "Cy")
    cy.type("/table\r")
    see(cy, r"Ada +1 win +\+\$10.00 +playing\nYou +0 wins +\$0.00 +playing\nBob +0 wins +-\$10.00")
    ada.expect("Next game: you against Cy")


def test_two_nameless_terminals_are_two_guests(server, tmp_path):
    go_all_in([sit(server, None), sit(server, None)], 10)
    assert len(guest_files(tmp_path)) == 2


def test_a_host_who_is_gone_for_a_while_keeps_the_terms_the_seat_and_the_chat(server):
    ada = sit(server, "Ada", "--ante", 10)
    ada.type("/say back soon\r")
    ada.expect("You say: back soon")
    close_window(ada)
    bob = sit(server, "Bob")
    assert bob.lines[-1].startswith("The ante is $10.00.")
    assert "[earlier] Ada says: back soon" in bob.text and "Ada is away" in bob.text
    bob.type("/say here now\r")
    bob.expect("You say: here now")
    ada = sit(server, None, until=RETURN)
    ada.type("\r")
    ada.expect("[earlier] Bob says: here now")
    for friend in (ada, bob):
        friend.answer(BRING, 100)
    ada.expect("Both ante $10.00")


@pytest.mark.parametrize("lost", ["joined", "rematched"])
def test_a_lost_place_costs_nothing_and_repeats_no_chat(server, lost):
    def cuts(message):
        return message["type"] == lost and proxy.connections == 1

    ada = sit(server, "Ada")
    ada.type("/say hello\r")
    ada.expect("You say")
    with Proxy(server, cuts) as proxy:
        bob = sit(proxy, "Bob")
        go_all_in([ada, bob], 10)
        for friend in (ada, bob):
            friend.type("\r")
        go_all_in([ada, bob], 10)
        bob.expect("Score: you 0, Ada 2.")
        assert proxy.connections == 2 and bob.text.count("hello") == 1
        bob.kill()


def test_a_game_that_ended_in_an_outage_is_shown_before_the_next(start_server):
    server = start_server("--reconnect-timeout", 0.05)
    bob, cy = Guest(server, "Bob"), Guest(server, "Cy")

    def cuts(message):
        if message["type"] == "resume" and not cy.peer:
            cy.join(wait=True)
            for roll in (1, 2):
                bob.peer.expect(type="prompt", ask="wager", roll=roll)
                bob.do("wager", round=1, roll=roll, cents=0)
            bob.peer.expect(type="game_over")
            bob.do("rematch")
        return message["type"] == "wager"

    with Proxy(server, cuts) as proxy:
        ada = sit(proxy, "Ada")
        bob.join().do("bring", cents=500)
        ada.answer(BRING, 5)
        ada.answer(FIRST, 1)
        see(ada, r"Cy .* playing\nBob .* playing\nYou .* watching")
        assert "Game over -- you ran out of time" in ada.text and "trusted" not in ada.text
        ada.kill()


# More than two


def test_a_third_friend_waits_and_the_winner_stays_on(server):
    ada, bob = sit(server, "Ada"), sit(server, "Bob")
    cy = sit(server, "Cy", until=f"Enter to wait for a seat, Q to leave, {IDLE}")
    cy.type("\r")
    see(cy, r"t: classic\nAda .* playing\nBob .* playing\nYou .* next in line\nYou are in line")
    see(ada, r"Cy is waiting for a seat(.|\n)*Waiting: Cy. At most 10 rounds.\nHow much")
    cy.type("go Ada\r")
    go_all_in([ada, bob], 10)
    see(bob, r"back of the line(.|\n)*Ada +1 win .*\nCy .* ready\nYou .* next in line")
    see(cy, "It is your turn to play")
    assert cy.text.count("t: classic") == 1 and cy.text.count("Round 1") == 1
    ada.answer(f"Enter to play Cy, Q to leave, {IDLE}", "")
    go_all_in([ada, cy], 5)
    see(bob, r"Ada +2 wins +\+\$15.00 .*\nYou .*-\$10.00 +ready\nCy .*-\$5.00 +next")
    assert len(dice("history").stdout.splitlines()) == 2


def test_a_loser_gets_the_seat_back_if_the_next_in_line_goes(server):
    ada, bob = sit(server, "Ada"), sit(server, "Bob")
    cy = Guest(server, "Cy").join(wait=True)
    go_all_in([ada, bob], 10)
    cy.do("leave")
    bob.expect("It is your turn to play")
    ada.answer(f"Enter to accept, Q to leave, {IDLE}", "")
    go_all_in([ada, bob], 10)
    assert bob.text.count("Game over") == 2


def test_the_showdown_is_in_view_after_a_game_and_the_review_is_a_command_away(server):
    ada, bob = sit(server, "Ada", "--rules", "bluff"), sit(server, "Bob")
    cy = Guest(server, "Cy").join(wait=True)
    for friend in (ada, bob):
        friend.answer(BRING, 1)
    ada.wait_until(lambda: "Game over" in ada.text or VOTE in ada.text)
    if "Game over" not in ada.text:  # a tie
        ada.type("n\r")
    ada.expect_end(IDLE)
    assert all(text in in_view(ada) for text in ("You show", "Bob shows", "Game over", "/review"))
    ada.type("/review\r")
    ada.expect("luck in your own dice")
    cy.peer.close()


def test_chat_that_a_game_interrupts_is_still_sent(server):
    ada, bob = sit(server, "Ada"), sit(server, "Bob")
    go_all_in([ada, bob], 10)
    ada.type("\rhurry")
    ada.expect_end("hurry")
    bob.type("\r")
    ada.expect_end(f"{BRING} [$10.00] hurry")
    ada.type(" up\r")
    bob.expect("[chat] Ada says: hurry up")
    ada.answer(BRING, "good luck")
    ada.expect("(To chat: /say)")


def test_a_latecomer_has_the_chat_in_view_below_the_game_so_far(server):
    ada, bob = Guest(server, "Ada").join(), Guest(server, "Bob").join()
    ada.do("chat", text="hi all")
    for guest in (ada, bob):
        guest.do("bring", cents=1000)
    for roll in (1, 2):
        for guest in (ada, bob):
            guest.do("wager", round=1, roll=roll, cents=1)
    see(sit(server, "Cy", until=IDLE), r"(?s)Ada wins .*\[earlier\] Ada says: hi all.*" + IDLE)


def test_one_who_was_passed_over_is_told_why(server):
    ada, bob = Guest(server, "Ada").join(), Guest(server, "Bob").join()

    def cuts(message):
        if message["type"] == "watch" and proxy.connections == 2:
            play_game(ada, bob)
        return message.get("text") == "cut" and not message.get("earlier")

    with Proxy(server, cuts) as proxy:
        cy = sit(proxy, "Cy", until=MAY_WAIT)
        cy.type("\r")
        cy.expect("next in line")
        dee = Guest(server, "Dee").join(wait=True)
        cy.expect("Dee is waiting")
        dee.do("chat", text="cut")
        cy.expect("You were away, so Dee went first. You keep your place.")
        cy.kill()


def test_a_watcher_cannot_speak_as_a_player(server):
    ada, _ = sit(server, "Ada"), sit(server, "Bob")
    Guest(server, "bob").watch().do("chat", text="I give up")
    ada.expect('[chat] Watcher "bob" says: I give up')


def test_the_players_stop_by_themselves_after_ten_more_rounds(server):
    ada = sit(server, "Ada")
    bob = Guest(server, "Bob").join()
    bob.do("bring", cents=1000)
    cy = Guest(server, "Cy").join(wait=True)
    ada.answer(BRING, 10)
    last = cy.table()["last_round"]
    for number in range(1, last + 1):
        for roll, question in [(1, FIRST), (2, SECOND)]:
            ada.answer(question, 0)
            bob.peer.expect(type="wagered", seat=1, round=number, roll=roll)
            bob.do("wager", round=number, roll=roll, cents=1)
        if number < last:
            ada.answer(VOTE, "y")
            bob.do("vote", round=number, **{"continue": True})
    ada.expect("That was the last round")
    assert not bob.peer.expect(type="voted", seat=1, round=last)["continue"]
    ada.expect("Enter to play Cy")


def test_a_player_gives_up_the_seat_in_mid_round_and_stays_to_watch(server):
    ada, bob = sit(server, "Ada"), sit(server, "Bob")
    for friend in (ada, bob):
        friend.answer(BRING, 10)
    bob.answer(FIRST, "/watch")
    bob.expect("Game over")
    ada.expect("Bob has given up the seat")
    assert "no seat" in dice("resume").stderr
    bob.answer(f"Enter to sit down, Q to leave, {IDLE}", "")
    go_all_in([ada, bob], 10)
    assert "trusted" not in bob.text


def test_a_script_at_a_full_table_is_told_the_way_on(server):
    server.game()
    result = server.run("play", "--table", "t")
    assert result.returncode == 1 and '"dice watch"' in result.stderr


def test_a_player_who_returns_between_games_can_answer_a_proposal(server):
    ada, bob = Guest(server, "Ada").join(), sit(server, "Bob")
    ada.do("bring", cents=0)
    bob.answer(BRING, 5)
    bob.expect_end(IDLE)
    close_window(bob)
    ada.do("rematch", rules=["bluff"], ante=7)
    sit(server, "Bob", until=AGREE).type("y\r")
    assert ada.peer.expect(type="rematched")["ante"] == 7


def test_a_watcher_outlasts_the_hosts_window_and_a_restart_and_then_plays(server, restart):
    ada = sit(server, "Ada")
    cy = at(server, "watch", "t", "--name", "Cy")
    ada.expect("Cy is watching")
    close_window(ada)
    see(cy, "Ada .* away")
    server = restart(server)
    cy.expect("Connected again")
    sit(server, "Ada", until=RETURN).type("\r")
    see(cy, r"Ada .* playing\n")
    cy.answer(f"Enter to sit down, Q to leave, {IDLE}", "")
    cy.expect_end(BRING)


def test_a_player_sits_again_at_a_table_that_the_server_lost(start_server, restart):
    server = start_server()
    ada, bob = sit(server, "Ada"), sit(server, "Bob")
    for friend, cents in [(ada, 5), (bob, 0)]:
        friend.answer(BRING, cents)
    bob.expect_end(IDLE)
    bob.process.send_signal(signal.SIGSTOP)
    restart(server)
    ada.expect_end(BRING)
    bob.process.send_signal(signal.SIGCONT)
    bob.expect_end(BRING)


def test_sixteen_friends_and_their_chat_fit_80_by_24(server):
    guests = [Guest(server, f"Friend{number:02}longname").join(wait=True) for number in range(15)]
    play_game(*guests[:2], cents=999)
    zoe = sit(server, "Zoë", until=MAY_WAIT)
    zoe.type("\r")
    see(zoe, "You .* line 14")
    for guest in guests[:8]:
        guest.do("chat", text=f"hello from {guest.name}")
    zoe.type("hello all\r")
    see(zoe, "You say: hello all")
    zoe.expect_end(IDLE)
    assert in_view(zoe).count("[chat]") == 9 and len(re.findall(r"\d wins? ", in_view(zoe))) == 16
    assert zoe.text.count("t: classic") == 1


# Terms


def test_terms_change_between_games_only_by_a_yes(server):
    ada, bob = sit(server, "Ada"), sit(server, "Bob")
    go_all_in([ada, bob], 10)
    for typed, told in [("/terms", "Try /terms"), ("/terms bluff 0", "at least $0.01"),
                        ("/terms Classic", "plays classic already")]:
        ada.type(f"{typed}\r")
        ada.expect(told)
    ada.expect("/terms changes the rules")
    ada.type("/rules bluff $2.50\r")
    ada.expect("You propose bluff with an ante of $2.50.")
    ada.expect("Waiting for Bob to agree")
    bob.answer(f"Ada proposes bluff with an ante of $2.50. {AGREE}", "")
    bob.expect("Please answer Y")
    bob.answer(AGREE, "n")
    ada.expect("Bob declines the proposal.\n* The table stays with classic")
    ada.type("/terms 3\r")
    bob.answer(f"ante of $3.00. {AGREE}", "y")
    bob.answer(BRING, "")
    bob.expect("not an amount")
    for friend in (ada, bob):
        friend.answer(f"The ante is $3.00. How much money do you bring {BRING}", 50)
    ada.expect("Both ante $3.00")
    ada.type("/terms 4\r")
    ada.expect("once this game is over")


@pytest.mark.parametrize("answer, ante", [("y", "$5.00"), ("n", "$1.00")])
def test_an_explicit_ante_is_proposed_and_no_money_is_brought_unseen(server, answer, ante):
    ada = sit(server, "Ada", "--rules", "bluff")
    ada.type("20\r")
    bob = sit(server, "Bob", "--ante", 5, until=f"Waiting for Ada to agree. Q to leave, {IDLE}")
    assert BRING not in bob.text
    ada.answer(AGREE, answer)
    for friend in (ada, bob) if answer == "y" else (bob,):
        friend.answer(f"The ante is {ante}. How much money do you bring {BRING}", 50)
    bob.expect(f"Both ante {ante}")


def test_anyone_is_met_only_at_the_stakes_that_were_asked_for(server):
    rich = at(server, "play", "--ante", 50)
    rich.expect_end(BRING)
    piped = server.start("play", "--ante", "0.10")
    piped.out.expect("with an ante of $0.10")
    modest = at(server, "play", "--ante", "0.20")
    modest.expect("The ante is $0.20.")


@pytest.mark.parametrize("order", [("classic", "bluff", "craps"), ("craps", "bluff", "classic")])
def test_a_stranger_is_not_matched_with_another_game(server, order):
    for rules in order:
        at(server, "play", "--rules", rules).expect("bring to the table?")
    assert server.run("tables").stdout.count("waiting for a player") == 3


def test_a_public_table_takes_another_stranger(server):
    ada = at(server, "play")
    ada.answer(BRING, 5)
    assert server.run("play", input="0\n").returncode == 0
    ada.answer(f"Enter to wait for another player, Q to leave, {IDLE}", "")
    ada.answer(BRING, 5)
    at(server, "play", "--name", "Cy").answer(BRING, 5)
    ada.expect("Cy brings $5.00")


# The host, the bot, and being called


def test_a_host_goes_on_after_a_guest_and_is_warned_before_cutting_others_off(tmp_path):
    host = Terminal([BUILD / "dice", "host", "--web", "127.0.0.1:0", "--table", "t"])
    host.answer(BRING, 5)
    url = re.search(r"opens (\S+)/t/t", host.text)[1]
    assert dice("play", f"{url}/t/t", input="0\n").returncode == 0
    host.answer(f"Enter to invite someone, Q to leave, {IDLE}", "")
    host.wait_until(lambda: host.text.count("scans the code") == 2)
    others = [Client("play", f"{url}/t/other") for _ in range(2)]
    for other in others:
        other.answer("bring", 5)
    others[0].out.expect("Round 1")
    host.answer(IDLE, "q")
    host.expect("cuts off 1 game that others are playing")
    second = Client("play", f"{url}/t/t")
    second.answer("bring", 5)
    host.answer(BRING, "/quit")
    assert host.finish() == 0 and "come back with: dice host --table t" in host.text
    again = Terminal([BUILD / "dice", "host", "--web", url.split("/")[2], "--table", "t"])
    again.answer(BRING, "/table")
    see(again, "You +0 wins")
    assert len(guest_files(tmp_path)) == 1


def test_the_bot_offers_a_rematch_after_a_no_and_agrees_to_other_terms(server):
    ada = at(server, "play", "--bot")
    for question, answer in [(BRING, 10), (FIRST, 1), (SECOND, 1), (VOTE, "n"),
                             (f"Enter for a rematch, Q to leave, {IDLE}", "/terms bluff 2"),
                             (f"The ante is $2.00. How much money do you bring {BRING}", 50)]:
        ada.answer(question, answer)
    ada.expect("Both ante $2.00")


def test_a_player_is_called_back_by_bell_and_title_unless_muted(server):
    ada = sit(server, "Ada")
    muted = at(server, "play", "--table", "u")
    muted.answer(BRING, "/mute")
    muted.expect("will not be called")
    time.sleep(3.1)
    guests = [Guest(server, "Bob", table).join() for table in "tu"]
    ada.wait_until(lambda: ada.screen.title == "Your turn - dice")
    muted.expect("Bob sits down")
    muted.answer(BRING, 5)
    guests[1].peer.expect(type="brought")
    assert b"\a" in ada.raw and b"\a" not in muted.raw and not muted.screen.title
    ada.type("5\r")
    ada.wait_until(lambda: not ada.screen.title)


# What came before


def test_a_server_without_guests_is_sent_none_and_still_gives_a_rematch(tmp_path):
    class Released(MockServer):
        clocks = {"rules": ["classic", "bluff"]}

        def end_game(self):
            super().end_game()
            self.send({"type": "rematch", "seat": 2})
            self.reply(self.wait_for("rematch"), "error", code="not_seated", message="Gone")

    with Released() as server:
        ada = at(server, "play", "--table", "t")
        for question, answer in [(BRING, 100), (FIRST, 5), (SECOND, 7), (VOTE, "n"),
                                 (f"Enter to accept, Q to leave, {IDLE}", "")]:
            ada.answer(question, answer)
        assert ada.finish() == 0 and "no longer has this table" in ada.text
    assert "guest" not in json.dumps(server.requests) and not guest_files(tmp_path)


def test_a_table_that_was_opened_without_a_guest_closes_with_its_player(server):
    bob = server.connect().join(table="t", name="Bob", stay=True)
    ada = sit(server, "Ada", "--ante", 5)
    assert "other terms than you asked for" in ada.text
    ada.type("0\r")
    bob.do(type="bring", cents=0)
    ada.expect_end(IDLE)
    bob.do(type="leave")
    ada.answer("The table has closed. Enter leaves:", "")
    assert ada.finish() == 0
