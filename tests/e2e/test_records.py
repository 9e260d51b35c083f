"""Checking a game's record, and what the client does about damaged files on either side."""

import json
import re
import resource
import sqlite3
import subprocess

import pytest
from harness import BUILD, PATIENCE, Client, dice
from mock_server import ANSWERS, MockServer


def play(server):
    result = server.run("local", input="9\n9\n1\n2\n1\n2\ny\nn\n")
    return re.search(r"game (\w+):", result.stderr)[1]


@pytest.fixture
def record(server):
    return server.connect().history(play(server))


def numbered(events):
    return [{**event, "seq": seq} for seq, event in enumerate(events, 1)]


def verify(events):
    return dice("verify", "-", input="".join(json.dumps(event) + "\n" for event in events))


# Verifying


def test_a_game_is_fetched_and_verified_by_the_start_of_its_id(server):
    game = play(server)
    for typed in (game, game[:2]):
        assert "1 round and 2 rolls" in server.run("verify", typed).stdout
    result = server.run("verify", "0" * 24)
    assert result.returncode == 1 and "no such game" in result.stderr


def test_a_prefix_of_two_ids_is_refused(server, tmp_path):
    game = play(server)
    path = tmp_path / "state/dice/recent-games.jsonl"
    path.write_text(path.read_text() + path.read_text().replace(game, game[:4] + "x" * 20))
    result = dice("history", game[:4])
    assert result.returncode == 2 and "2 of your games" in result.stderr
    assert "Game over" in server.run("history", game[:5]).stdout


def test_the_text_of_a_history_is_no_cheat(server):
    result = dice("verify", "-", input=server.run("history", play(server)).stdout)
    assert result.returncode == 1 and "--json" in result.stderr and "wrong" not in result.stderr


@pytest.mark.parametrize("source, cause", [
    ("cat /dev/zero", "longer than the limit"), ("yes | tr -d '\\n'", "longer than the limit"),
    ("yes ''", "blank lines"), ("yes", "not a game's events")])
def test_endless_input_is_refused(source, cause):
    result = subprocess.run(["sh", "-c", f'{source} | "$0" verify -', BUILD / "dice"],
                            capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 1 and cause in result.stderr


def test_a_record_is_not_held_in_memory(record):
    def peak_kilobytes(process):
        return int(re.search(r"VmHWM:\s+(\d+)", open(f"/proc/{process.pid}/status").read())[1])

    with subprocess.Popen([BUILD / "dice", "verify", "-"], stdin=subprocess.PIPE, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          env={"ASAN_OPTIONS": "quarantine_size_mb=0"}) as process:
        for event in numbered([{"type": "padding", "text": "x" * 30000}] * 800 + record):
            process.stdin.write(json.dumps(event) + "\n")
            if event["seq"] == 100:
                early = peak_kilobytes(process)
        assert peak_kilobytes(process) - early < 8000  # after 21 MB more
        assert "The game is over" in process.communicate(timeout=PATIENCE)[0]


def test_an_unknown_event_that_decides_nothing_is_passed_over_and_named(record):
    events = numbered([*record[:6], {"type": "emote", "seat": 1, "text": "wink"}, *record[6:]])
    result = verify(events)
    assert (result.returncode, result.stdout) == (0, verify(record).stdout)
    assert 'passed over 1 event of a type that this dice does not know ("emote")' in result.stderr

    class Server(MockServer):
        def serve(self):
            while True:
                self.reply(self.wait_for("history"), "history", events=events, more=False)

    with Server() as server:
        replay = server.run("history", "g")
    assert replay.returncode == 0 and "Game over" in replay.stdout and "emote" in replay.stderr


def test_an_unknown_event_that_may_matter_is_not_vouched_for(record):
    result = verify(numbered([*record, {"type": "rake", "cents": 5}]))
    assert (result.returncode, result.stdout) == (1, "") and "newer than this dice" in result.stderr
    result = verify(numbered([*record[:6], {"type": "pass", "seat": 1}, *record[7:]]))
    assert (result.returncode, result.stdout) == (1, "") and '"pass" of event 7' in result.stderr
    assert verify([*record[:6], {"type": "emote", "seq": 9}, *record[6:]]).returncode == 1


# The client's own files


@pytest.fixture
def held(server, tmp_path):
    """The file of a client that was killed with its share unopened, and its opponent."""
    other = server.connect().join(table="t")
    other.do(type="bring", cents=1000)
    client = server.start("play", "--table", "t")
    client.answer("bring", 10)
    client.answer("first roll", 5)
    other.expect(type="wagered")
    client.kill()
    [path] = tmp_path.glob("state/dice/seats/*")
    return path, other


def assert_named_and_kept(server, path, damaged):
    path.write_bytes(damaged)
    result = server.run("resume")
    assert result.returncode == 1, damaged
    assert str(path) in result.stderr and "damaged" in result.stderr, damaged
    assert "trusted" not in result.stderr and path.read_bytes() == damaged


def assert_plays_on(server, path, whole, other):
    path.write_bytes(whole)
    client = server.start("resume")
    other.do(type="wager", round=1, roll=1, cents=0)
    client.out.expect("second roll")


def in_format_1(whole):
    seat = json.loads(whole)
    move = seat.pop("move")
    del seat["checksum"]
    return {**seat, "format": 1, "move": "wager", "continue": False,
            **{name: move[name] for name in ("round", "roll", "cents", "commit")}}


def test_a_damaged_seat_file_is_named_and_kept(server, held):
    path, other = held
    whole = path.read_bytes()
    for at in range(0, len(whole.rstrip()), 23):
        assert_named_and_kept(server, path, whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1:])
    for damaged in (b"", whole[:200], bytes(4096), whole.replace(b'"format":2', b'"format":1')):
        assert_named_and_kept(server, path, damaged)
    assert_plays_on(server, path, whole, other)


def test_damage_to_a_seat_file_of_format_1_is_not_laid_to_the_server(server, held):
    path, other = held
    seat = in_format_1(path.read_bytes())
    changes = {name: seat[name][::-1] for name in ("digest", "share", "commit", "token")}
    for name, value in [*changes.items(), ("seq", 5), ("seq", 9), ("seat", 1), ("cents", 400)]:
        assert_named_and_kept(server, path, json.dumps({**seat, name: value}).encode())
    assert_plays_on(server, path, json.dumps(seat).encode(), other)


def test_a_seat_that_cannot_be_saved_says_why(server):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    result = subprocess.run(
        ["sh", "-c", 'trap "" XFSZ; exec "$0" local --server "$1"', BUILD / "dice", server.address],
        input="0\n0\n", capture_output=True, text=True, preexec_fn=limit_files, timeout=PATIENCE)
    assert result.returncode == 0 and "File too large" in result.stderr


def test_a_damaged_list_of_games_is_named_kept_and_added_to(server, tmp_path):
    path = tmp_path / "state/dice/recent-games.jsonl"
    games = [play(server)]
    damaged = path.read_bytes() + b'\0\xff{"type":"game","ti'
    path.write_bytes(damaged)
    games.append(play(server))
    result = dice("history")
    assert [line.split()[0] for line in result.stdout.splitlines()] == games
    assert f"{path} is damaged: 1 line" in result.stderr and path.read_bytes().startswith(damaged)


# The server's files


class LosesMoves(MockServer):
    """Comes back with another last event, once it has the client's share."""

    admission = {"lost_moves": True}

    def roll_dice(self, shares):
        self.hang_up()
        self.events[-1]["roll"] = 2
        self.wait_for("nothing")

    def reply(self, request, kind, **fields):
        admission = self.admission if request["type"] == "resume" else {}
        super().reply(request, kind, **fields, **admission)


class HasFewerEvents(LosesMoves):
    admission = {"last_seq": 6}


@pytest.mark.parametrize("kind", [LosesMoves, HasFewerEvents])
def test_a_server_that_has_lost_moves_gets_neither_blame_nor_more(kind, tmp_path):
    with kind() as server:
        result = server.run("play", input=ANSWERS)
    assert result.returncode == 1 and "the server has lost moves of this game" in result.stderr
    assert "trusted" not in result.stderr and "knowing the roll" in result.stderr
    assert len(server.asked("reveal")) == 1 and not server.asked("leave")
    assert list(tmp_path.glob("state/dice/seats/*"))


def test_a_loss_that_spared_this_game_changes_nothing():
    class Server(LosesMoves):
        def roll_dice(self, shares):
            self.hang_up()
            self.take("reveal")
            MockServer.roll_dice(self, shares)

    with Server() as server:
        assert server.run("play", input=ANSWERS).returncode == 0


def test_a_restored_backup_is_no_cheat_to_a_client_that_was_killed(start_server, tmp_path):
    server = start_server("--db", tmp_path / "games.db")
    other = server.connect().join(table="t")
    client = server.start("play", "--table", "t")
    client.answer("bring", 10)
    other.expect(type="brought")
    live, old = (sqlite3.connect(tmp_path / name) for name in ("games.db", "old.db"))
    live.backup(old)
    live.close()
    old.close()
    other.do(type="bring", cents=1000)
    client.answer("first roll", 1)
    other.expect(type="wagered")
    client.kill()
    result = start_server("--db", tmp_path / "old.db").run("resume")
    assert result.returncode == 1 and "the server has lost moves of this game" in result.stderr


def test_a_hosted_seat_is_resumed_whichever_server_the_environment_names(server, monkeypatch):
    host = Client("host", "--web", "127.0.0.1:0", "--table", "t")
    host.out.expect("opens ")
    Client("bot", host.out.expect("\n"))
    host.answer("bring", "5")
    host.out.expect("first roll")
    host.kill()
    monkeypatch.setenv("DICE_SERVER", server.address)
    Client("resume").out.expect("first roll")


def test_a_listed_game_is_found_whichever_server_the_environment_names(start_server, tmp_path):
    host = Client("host", "--web", "127.0.0.1:0", "--table", "t")
    host.out.expect("opens ")
    bot = Client("bot", host.out.expect("\n"))
    host.answer("bring", "0")
    assert (host.finish(), bot.finish()) == (0, 0)
    elsewhere = {"DICE_SERVER": start_server().address}
    game = dice("history", env=elsewhere).stdout[:8]
    assert "Game over" in dice("history", game, env=elsewhere).stdout
    assert dice("verify", game, env=elsewhere).returncode == 0
    assert dice("history", game, "--server", elsewhere["DICE_SERVER"]).returncode == 1

    first = start_server("--db", tmp_path / "moves.db")
    first.run("local", input="0\n0\n")
    first.stop()
    moved = {"DICE_SERVER": start_server("--db", tmp_path / "moves.db").address}
    found = dice("history", dice("history").stdout.splitlines()[-1][:8], env=moved)
    assert "Game over" in found.stdout and "which DICE_SERVER names" in found.stderr
