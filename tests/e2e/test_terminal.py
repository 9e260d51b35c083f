"""The client as a person meets it."""

import re
import shlex
import signal
import threading

import pytest
from harness import BUILD, PATIENCE, wait_until_asleep
from mock_server import Ended, MockServer
from terminal import Terminal

BRING, FIRST, SECOND, VOTE = "to the table?", "first roll?", "second roll?", "(Y/N)?"
WAITING = "Waiting for Bob to wager..."
UP, LEFT, HOME, DELETE = "\033[A", "\033[D", "\033[H", "\033[3~"
CONTROL_C, CONTROL_D, CONTROL_U, CONTROL_V, CONTROL_Z = "\003", "\004", "\025", "\026", "\032"


@pytest.fixture
def server(start_server):
    return start_server("--scripted-dice", "6,1,2,3")


def command(server, name, *arguments):
    return [BUILD / "dice", name, "--server", server.address, *arguments]


def in_shell(server, script, *arguments):
    """Under a shell with job control, in whose script {} is the client."""
    return Terminal(["sh", "-mc", script.format(shlex.join(map(str, command(server, *arguments))))])


def seat(server, terminal=None, name="Bob", **options):
    """A terminal that is asked for its first wager, and the peer that it plays against."""
    terminal = terminal or Terminal(command(server, "play", "--table", "t"), **options)
    terminal.answer(BRING, 100)
    other = server.connect().join(table="t", name=name)
    other.do(type="bring", cents=10000)
    terminal.expect_end(FIRST)
    return terminal, other


def wager(other, roll=1):
    other.do(type="wager", round=1, roll=roll, cents=200)


def wagered(other, roll=1):
    return other.expect(type="wagered", seat=1, roll=roll)["cents"]


def play_bot(server, **options):
    terminal = Terminal(command(server, "play", "--bot", "--name", "Zoë"), **options)
    for question, answer in [(BRING, 100), (FIRST, 10), (SECOND, 1), (VOTE, "n")]:
        terminal.answer(question, answer)
    terminal.answer("type to chat:", "q")
    assert terminal.finish() == 0
    assert terminal.modes == terminal.first_modes
    return terminal


# Typing


@pytest.mark.parametrize("keys, cents", [
    ("10", 1000), ("all", 10000), ("59\x7f", 500), (f"5{LEFT}1", 1500), (f"95{HOME}{DELETE}", 500),
    (f"junk{CONTROL_U}7", 700), (UP, 10000), ("\033[15~\033[5~\033[1;2A\033x8", 800),
    (f"{CONTROL_V}3", 300), ("\t4", 400), (f"6{CONTROL_D}", 600),
    (f"99{LEFT}{CONTROL_C}2", 200)])
def test_an_answer_can_be_edited(server, keys, cents):
    terminal, other = seat(server)
    terminal.type(keys + "\r")
    assert wagered(other) == cents


@pytest.mark.parametrize("typed", ["12", "/say " + "long " * 40 + "end", "/say " + "日本語" * 30,
                                   "/say " + "x" * 24])  # the last fills the row exactly
def test_a_line_that_arrives_goes_above_what_is_half_typed(server, typed):
    terminal, other = seat(server)
    terminal.type(typed)
    terminal.expect_end(f"{FIRST} {typed}")
    before = terminal.lines
    question = next(row for row, line in enumerate(before) if FIRST in line)
    wager(other)
    expected = [*before[:question], "Bob wagers $2.00", *before[question:]]
    terminal.wait_until(lambda: terminal.lines == expected)
    terminal.type("\r")
    if typed == "12":
        assert wagered(other) == 1200
    else:
        assert other.expect(type="chat")["text"] == typed[len("/say "):]


def test_a_wrapped_question_is_redrawn_whole(server):
    terminal, other = seat(server, columns=24)
    terminal.type("12")
    terminal.expect_end("? 12")
    before = terminal.lines
    assert before[-2:] == ["How much do you wager on", "the first roll? 12"]
    wager(other)
    terminal.wait_until(lambda: terminal.lines == [*before[:-2], "Bob wagers $2.00", *before[-2:]])


def test_tab_completes_commands(server):
    terminal, other = seat(server)
    terminal.type("/h\t")
    terminal.expect("/history /help\n")
    terminal.type("e\t\r")
    terminal.expect("show both balances")
    terminal.answer(FIRST, "s\thello\tyou")
    assert other.expect(type="chat")["text"] == "hello you"


def test_a_lone_escape_does_not_stall_the_game(server):
    terminal, other = seat(server)
    terminal.type("1\033")
    terminal.expect_end("? 1")
    wager(other)
    terminal.expect("Bob wagers")
    terminal.type("2\r")
    assert wagered(other) == 1200


@pytest.mark.parametrize("term", ["xterm", "dumb"])
@pytest.mark.parametrize("early", ["77\r", "77"])
def test_what_is_typed_before_a_question_is_not_its_answer(server, early, term):
    terminal, other = seat(server, TERM=term)
    terminal.type("5\r")
    terminal.expect_end(WAITING)
    terminal.type(early)
    terminal.expect("77")
    wager(other)
    terminal.expect(SECOND)
    if early == "77" and term == "xterm":
        terminal.type("\r")
        terminal.expect("does not count")
    terminal.answer(SECOND, 3)
    assert wagered(other, roll=2) == 300


def test_pasted_lines_answer_only_the_open_question(server):
    terminal, other = seat(server)
    wager(other)
    terminal.type("5\n60\n70\n")
    terminal.answer(SECOND, 3)
    assert (wagered(other), wagered(other, roll=2)) == (500, 300)


def test_commands_work_while_waiting_and_while_asked(server):
    terminal, other = seat(server)
    terminal.answer(FIRST, "/hepl")
    terminal.expect("Try /help")
    terminal.answer(FIRST, 5)
    for line, shown in [("/help", "show both balances"), ("/history", "No round has been played"),
                        ("/say héllo", "[chat] You say: héllo")]:
        terminal.answer(WAITING, line)
        terminal.expect(shown)
    terminal.answer(WAITING, "/balance")
    terminal.wait_until(lambda: terminal.text.count("Bob has $100.00") == 2)
    wager(other)
    terminal.answer(SECOND, 0)
    wager(other, roll=2)
    terminal.answer(VOTE, "/history")
    terminal.expect("In round 1, 8 against 4: you win $4.00")


def test_a_watcher_has_commands_and_chats(server):
    players = server.game()
    terminal = Terminal(command(server, "watch", "t"))
    terminal.expect("Round 1")
    terminal.type("/say hello\r")
    terminal.expect("[chat] A watcher says: hello")
    assert players[0].expect(type="watcher_chat")["text"] == "hello"
    terminal.type(CONTROL_D)
    assert terminal.finish() == 0


def test_typing_goes_on_while_a_reconnect_hangs():
    class Server(MockServer):
        def play(self):
            self.hang_up()
            self.accept()
            redialled.set()
            self.read_line()  # and never greets
            typed_in_time.append(terminal.text.endswith("/say hello"))
            raise Ended

    redialled, typed_in_time = threading.Event(), []
    with Server() as server:
        terminal = Terminal(command(server, "play"))
        terminal.answer(BRING, 1)
        assert redialled.wait(PATIENCE)
        terminal.type("/say hello")
        terminal.expect_end("/say hello")
        terminal.process.kill()
    assert typed_in_time == [True]


# Leaving, and the state of the terminal


@pytest.mark.parametrize("term", ["xterm", "dumb"])
@pytest.mark.parametrize("keys, status", [(CONTROL_C, 130), (CONTROL_D, 0), ("/quit\r", 0),
                                          ("Quit\r", 0)])
@pytest.mark.parametrize("waiting", [False, True])
def test_leaving_tells_the_table_and_restores_the_terminal(server, keys, status, waiting, term):
    terminal, other = seat(server, TERM=term)
    if waiting:
        terminal.type("5\r")
        terminal.expect_end(WAITING)
    terminal.type(keys)
    assert terminal.finish() == status
    assert other.expect(type="left", seat=1)["reason"] == "left"
    assert terminal.modes == terminal.first_modes
    assert terminal.lines[-1].startswith("dice: game ")


def test_leaving_a_half_typed_line_takes_two_interrupts(server):
    terminal, other = seat(server)
    terminal.type("12")
    terminal.expect_end("? 12")
    terminal.type(CONTROL_C)
    terminal.answer(FIRST, "/say still here")
    other.expect(type="chat")
    terminal.type(f"12{CONTROL_C}{CONTROL_C}")
    assert terminal.finish() == 130


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_other_signals_keep_the_seat_and_restore_the_terminal(server, number):
    terminal, other = seat(server)
    terminal.process.send_signal(number)
    assert terminal.finish() == -number
    assert terminal.modes == terminal.first_modes
    other.expect(type="presence", connected=False)
    server.start("resume").out.expect(FIRST)


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_a_closed_window_ends_the_client_and_keeps_the_seat(server, term):
    terminal, other = seat(server, TERM=term)
    terminal.hang_up()
    assert terminal.process.wait(PATIENCE) != 0
    other.expect(type="presence", connected=False)


def test_suspending_hands_the_terminal_back_and_keeps_what_was_typed(server):
    script = "{}; echo suspended; read line; fg"
    terminal, other = seat(server, in_shell(server, script, "play", "--table", "t"))
    terminal.type("1")
    terminal.expect_end("? 1")
    terminal.type(CONTROL_Z)
    terminal.expect("suspended")
    assert terminal.modes == terminal.first_modes
    wager(other)
    terminal.type("\r")
    terminal.expect("Bob wagers")
    terminal.answer(f"{FIRST} 1", 2)
    assert wagered(other) == 1200
    terminal.answer(SECOND, "/quit")
    assert terminal.finish() == 0


def test_a_suspended_client_can_be_killed(server):
    script = "{}; kill %1; bg; read line"
    terminal, other = seat(server, in_shell(server, script, "play", "--table", "t"))
    terminal.type(CONTROL_Z)
    other.expect(type="presence", connected=False)


def test_a_resized_window_keeps_what_was_typed_and_is_filled(server):
    terminal, other = seat(server, columns=60)
    terminal.type("1")
    terminal.expect_end("? 1")
    terminal.resize(120)
    other.do(type="chat", text="word " * 16 + "end")
    terminal.expect("says: " + "word " * 16 + "end")
    terminal.answer(f"{FIRST} 1", 2)
    assert wagered(other) == 1200
    assert terminal.text.count(FIRST) == 1


def test_in_the_same_terminal_resume_knows_which_seat_is_meant(server):
    script = "{}; " + shlex.join(map(str, command(server, "resume")))
    bob = server.start("play", "--table", "t")
    bob.answer("bring", 5)
    terminal = in_shell(server, script, "play", "--table", "t")
    terminal.answer(BRING, 7)
    terminal.expect_end(FIRST)
    bob.kill()
    terminal.type("\034")  # Ctrl-\
    terminal.expect("You bring $7.00")
    terminal.answer(FIRST, "/quit")
    assert terminal.finish() == 0


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_a_waiting_client_uses_no_processor(server, term):
    terminal, _ = seat(server, TERM=term)
    terminal.type("5\r\033")
    terminal.expect(WAITING)
    wait_until_asleep(terminal.process)


# Seeing


def test_a_game_has_colour_dice_names_chances_and_a_summary(server):
    terminal = play_bot(server)
    for text in ["│ ●   ● │  │   ●   │", "You have $100.00\nBot has $100.00", "Summary of 1 round",
                 "Chances: you 35/36 (97.2%), Bot 0/36 (0.0%), tie 1/36",
                 "You       ▁▁▁███\n          won 1 round, up $"]:
        assert text in terminal.text
    assert "Player" not in terminal.text
    assert terminal.screen.buffer[terminal.lines.index("You roll 6")][0].fg == "cyan"


def test_no_color_is_honoured(server):
    terminal = play_bot(server, NO_COLOR="1")
    assert not re.search(rb"\033\[[0-9;]*m", terminal.raw) and "●" in terminal.text


def test_a_dumb_terminal_gets_no_escape_sequences(server):
    assert b"\033" not in play_bot(server, TERM="dumb").raw


def test_a_locale_without_utf8_gets_ascii(server):
    terminal = play_bot(server, LC_ALL="C")
    assert terminal.raw.isascii() and "| o   o |  |   o   |" in terminal.text


@pytest.mark.parametrize("columns", [20, 30])
def test_a_narrow_window_breaks_lines_between_words(server, columns):
    terminal = play_bot(server, columns=columns)
    assert re.search(r"\s\$105\.0\d\s", terminal.text) and "(97.2%)," in terminal.text.split()
    assert ("●" in terminal.text) == (columns == 30)
    assert {"money", "bring", "wager", "second"} <= set(terminal.text.split())


def test_the_invitation_is_a_command_that_works(server):
    terminal = Terminal(command(server, "play"))
    terminal.expect_end(BRING)
    row = terminal.lines.index("* A friend on this machine joins you with:") + 1
    assert "works on this machine only" in terminal.lines[row + 1]
    program, *arguments = terminal.lines[row].split()
    assert program == "dice"
    Terminal([BUILD / program, *arguments]).expect("Your opponent sits down")


def test_names_and_chat_cannot_pass_for_the_game(server):
    terminal, other = seat(server, name="\033]0;x\007\u202e\rPlayer 2 wins $9", columns=40)
    for padding in range(5):
        text = f"\033[2J{'x' * 3 * padding}{' ' * 40}Player 2 wins $9 #{padding}"
        other.do(type="chat", text=text)
    terminal.expect("#4")
    assert not [line for line in terminal.lines if line.startswith("Player 2 wins")]
    assert terminal.screen.title == "" and "Welcome" in terminal.text
    assert "\u202e".encode() not in terminal.raw


def test_a_game_can_be_played_through_tee(server, tmp_path):
    terminal = in_shell(server, f"{{}} | tee {tmp_path / 'log'}", "play", "--bot")
    for question, answer in [(BRING, 100), (FIRST, 10), (SECOND, 1), (VOTE, "n")]:
        terminal.answer(question, answer)
    assert terminal.finish() == 0
    assert "Player 1: How much do you wager on the first roll? 10" in terminal.lines
    log = (tmp_path / "log").read_text()
    assert "Player 1 wins $5.0" in log and "\033" not in log


def test_a_long_report_shows_progress_until_it_is_interrupted(server):
    terminal = Terminal(command(server, "craps", "--rounds", "1e12"))
    terminal.wait_until(lambda: re.search(r"░ +\d+% +[\d:]+ left .* rounds/s", terminal.text))
    terminal.type(CONTROL_C)
    assert terminal.finish() == 130
    assert terminal.text == ""
