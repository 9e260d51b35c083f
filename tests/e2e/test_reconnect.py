"""Dropped connections, restarted servers and killed clients lose nothing."""

import re

import pytest
from harness import CASES
from proxy import Proxy

SCRIPT = ("--scripted-dice", "3,5,6,1,4,2,3,5")


@pytest.fixture
def stored(tmp_path):
    return ("--db", tmp_path / "games.db")


@pytest.fixture
def seat_files(tmp_path):
    return lambda: list(tmp_path.glob("state/dice/seats/*"))


def seat_two(server):
    """Two clients who are asked for their first wager."""
    clients = []
    for name in ("Ada", "Bob"):
        clients.append(server.start("play", "--table", "t", "--name", name))
        clients[-1].answer("bring", 100)
    return clients


def killed_after_wager(server):
    """Player 1 is killed with a share unopened. Returns Player 2, who has yet to wager."""
    ada, bob = seat_two(server)
    ada.answer("first roll", 5)
    ada.out.expect("Waiting for Player 2 to wager")
    ada.kill()
    bob.err.expect("Player 1 is away. The seat is held for 60 seconds.")
    return bob


def finish_round(ada, bob):
    for client in (ada, bob):
        client.answer("second roll? ", 1)
    ada.answer("Continue", "n")
    for client in (ada, bob):
        assert client.finish() == 0, client.err.text
        assert "2 rolls verified" in client.err.text
        assert client.out.text.count(": Rolls ") == 4


def once_each(kinds):
    """Cuts at the first sight of each message of these types."""
    seen = []

    def cuts(message):
        first = message["type"] in kinds and message not in seen
        seen.append(message)
        return first

    return cuts


def play_against_bot(server, route):
    bot = server.start("bot", "--table", "t")
    bot.out.expect("Waiting for Player 2 to join")
    result = route.run("play", "--table", "t", input="50\n1\n2\ny\n3\n4\nn\n")
    assert (result.returncode, bot.finish()) == (0, 0), result.stderr
    game = re.search(r"game (\w+):", result.stderr)[1]
    # The bot's moves come before or after ours, as chance has it.
    lines = [line for line in result.stdout.splitlines() if line and "Waiting" not in line]
    moves = [event["cents"] for event in server.connect().history(game)
             if event["type"] == "wagered" and event["seat"] == 2]
    return sorted(line for line in lines if "votes to" not in line and line[-2:] != "? "), moves


@pytest.mark.parametrize("kinds", [{"bring", "wager", "reveal", "vote"},
                                   {"brought", "wagered", "voted"},
                                   {"round_started", "prompt", "rolled", "settled", "game_over"}])
def test_cut_connections_neither_repeat_nor_skip_anything(start_server, kinds):
    server = start_server(*SCRIPT)
    lines, moves = play_against_bot(server, server)
    assert moves == [100, 200, 300, 400]
    with Proxy(server, once_each(kinds)) as proxy:
        assert play_against_bot(server, proxy) == (lines, moves)
    assert proxy.connections > 8


def test_a_local_game_reads_the_same_through_a_restart_at_every_question(
        start_server, restart, stored):
    server = start_server(*SCRIPT, *stored)
    client = server.start("local")
    for number, answer in enumerate((CASES / "duel-left.in").read_text().split()):
        client.out.expect("? ")
        if number > 0:
            server = restart(server)
        client.answer("", answer)
    assert client.finish() == 0
    assert client.out.text == (CASES / "duel-left.out").read_text()
    assert "Reconnecting" in client.err.text and "Connected again" in client.err.text


def test_players_and_a_watcher_outlive_a_restart(start_server, restart, stored):
    server = start_server(*stored)
    ada, bob = seat_two(server)
    watcher = server.start("watch", "t")
    ada.answer("first roll", 5)
    watcher.out.expect("Player 1 wagers $5.00")
    restart(server)
    watcher.err.expect("Connected again")
    bob.answer("first roll", 6)
    finish_round(ada, bob)
    assert watcher.finish() == 0
    assert watcher.out.text.count("Player 1 wagers $5.00") == 1
    assert watcher.out.text.count("Game over") == 1


def test_a_server_that_stores_nothing_ends_the_game_by_restarting(server, restart, seat_files):
    ada, bob = seat_two(server)
    for client in (ada, bob):
        client.out.expect("first roll")
    restart(server)
    for client in (ada, bob):
        assert client.finish() == 1
        assert "the server no longer has game" in client.err.text
    assert not seat_files()


def test_leaving_while_the_server_is_down_does_not_wait_for_it(server):
    client = server.start("local")
    client.out.expect("bring")
    server.kill()
    client.err.expect("Reconnecting")
    client.process.stdin.close()
    assert client.finish() == 0


def test_a_client_killed_between_wager_and_reveal_still_reveals(server, seat_files):
    bob = killed_after_wager(server)
    assert all(path.stat().st_mode & 0o077 == 0 for path in seat_files())
    bob.answer("first roll", 6)
    ada = server.start("resume")
    bob.err.expect("Player 1 is back")
    finish_round(ada, bob)
    assert ada.out.text.count("first roll? 5.00\n") == 1
    assert not seat_files()


def test_a_game_that_ended_meanwhile_is_told_to_its_end(start_server):
    server = start_server("--reconnect-timeout", 0.05)
    ada, bob = seat_two(server)
    ada.answer("first roll", 5)
    ada.out.expect("Waiting for Player 2 to wager")
    ada.kill()
    assert bob.finish() == 0
    result = server.run("resume")
    assert result.returncode == 0
    for screen in (bob.out.text, result.stdout):
        assert "Player 2 wins $5.00\n\nGame over -- Player 1 ran out of time." in screen


def test_a_seat_that_is_being_played_is_never_resumed(server):
    for client in seat_two(server):
        client.out.expect("first roll")
    result = server.run("resume")
    assert (result.returncode, result.stderr) == (1, "dice: there is no seat to resume\n")


def test_two_players_in_one_home_each_get_their_own_seat(server):
    bob = killed_after_wager(server)
    bob.kill()
    result = server.run("resume")
    assert result.returncode == 1
    assert "--seat 1  # Ada" in result.stderr and "--seat 2  # Bob" in result.stderr
    ada, bob = server.start("resume", "--name", "ada"), server.start("resume", "--seat", 2)
    bob.answer("Player 2: How much do you wager on the first roll?", 6)
    finish_round(ada, bob)


def test_resume_follows_a_server_to_another_address(start_server, stored):
    server = start_server(*stored)
    killed_after_wager(server).kill()
    server.kill()
    stranger = start_server().run("resume", "--seat", 1)
    assert stranger.returncode == 1 and "does not know game" in stranger.stderr
    moved = start_server(*stored)
    ada, bob = moved.start("resume", "--seat", 1), moved.start("resume", "--seat", 2)
    bob.answer("first roll", 6)
    finish_round(ada, bob)


@pytest.mark.parametrize("table", [(), ("--table", "t")])
@pytest.mark.parametrize("killed", ["server", "client"])
def test_a_table_of_one_is_joined_again_with_the_money_brought(server, restart, table, killed):
    ada = server.start("play", *table)
    ada.answer("bring", 70)
    ada.out.expect("Waiting for Player 2 to join")
    if killed == "server":
        server = restart(server)
    else:
        watcher = server.connect()
        ada.err.expect("--table ")
        watcher.do(type="watch", table=ada.err.expect(" "))
        watcher.expect(type="brought")
        ada.kill()
        watcher.expect(type="game_over")
        ada = server.start("resume")
    ada.err.expect("you are joining again")
    ada.err.expect("A friend joins you")
    bob = server.start("play", *table)
    bob.answer("Player 2: How much money", 30)
    ada.out.expect("Player 1: Your balance is $70.00\nPlayer 2: Your balance is $30.00")


def test_a_local_game_is_resumed_whole(start_server):
    server = start_server("--scripted-dice", "6,1,2,6")
    client = server.start("local")
    for answer in ("20", "0.30", "20"):
        client.answer("? ", answer)
    client.out.expect("Player 2: How much do you wager")
    client.kill()
    result = server.run("resume", input="0.10\n0\n0.20\n")
    assert result.returncode == 0
    assert result.stdout.count("Player 1: How much do you wager on the first roll? 20.00\n") == 1
    assert result.stdout.endswith((CASES / "duel-broke.out").read_text().split("? 0.20")[1])


def test_a_game_against_the_bot_is_resumed_with_the_bot(server):
    client = server.start("play", "--bot")
    client.answer("bring", 100)
    client.answer("first roll", 1)
    client.out.expect("second roll")
    client.process.terminate()
    assert client.finish() < 0 and '"dice resume" returns to your seat' in client.err.text
    result = server.run("resume", input="1\nn\n")
    assert result.returncode == 0
    assert "2 rolls verified" in result.stderr
    assert result.stdout.count("Player 2 wagers") == 2


def test_a_player_is_warned_and_then_timed_out(start_server):
    server = start_server("--turn-timeout", 1)
    other = server.connect().join(table="t")
    other.do(type="bring", cents=100)
    client = server.start("play", "--table", "t")
    assert client.finish() == 0
    assert "Player 2 (you) has 1 second left to answer." in client.err.text
    assert "Game over -- Player 2 ran out of time." in client.out.text
