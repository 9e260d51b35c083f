"""Damage is named, costs as little as it can, and is never served or made worse."""

import os
import random
import re
import shutil
import subprocess

import pytest
from harness import PATIENCE, SOURCE, play_round, sha256
from stored_games import (FORMAT_1_GAMES, FRAME, PAGE, beside, check, commit_ends, flip,
                          make_format_1, overwrite, sql, wait_for)
from test_storage import assert_refused_untouched, files_beside

SHARE = "a" * 64


@pytest.fixture
def path(tmp_path):
    (tmp_path / "db").mkdir()
    return tmp_path / "db" / "games.db"


class Game:
    """A round is played, and then the game is ended, or left with one share of a roll revealed."""

    def __init__(self, server, table, live):
        self.players = first, second = server.game(table)
        self.id = first.seat["game"]
        play_round(self.players, 1, 10, go_on=live)
        if live:
            for player in self.players:
                player.do(type="wager", round=2, roll=1, cents=1, commit=sha256(SHARE))
            first.do(type="reveal", round=2, roll=1, share=SHARE)
        else:
            first.do(type="leave")
        self.events = second.history(self.id)

    def resume(self, server, seat=0, **fields):
        self.peer = server.connect()
        return self.peer.ask(type="resume", token=self.players[seat].seat["token"], **fields)

    def assert_whole(self, server):
        assert server.connect().history(self.id) == self.events
        assert self.resume(server, 1)["type"] == "joined"
        if self.events[-1]["type"] != "game_over":
            self.peer.do(type="reveal", round=2, roll=1, share=SHARE)
            assert self.peer.expect(type="rolled", round=2)["shares"] == [SHARE, SHARE]


def play_games(start_server, path, *lives):
    server = start_server("--db", path)
    games = [Game(server, f"t{number}", live) for number, live in enumerate(lives, 1)]
    server.stop()
    return games


def entry(event):
    return f"id = (SELECT min(id) FROM entries WHERE game = 2 AND events LIKE '%\"{event}\"%')"


LAST_ENTRY = "id = (SELECT max(id) FROM entries WHERE game = 2)"
DAMAGE_TO_GAME_2 = {
    "name": "UPDATE games SET table_name = 'x2' WHERE number = 2",
    "token": "UPDATE seats SET token_hash = guest_hash WHERE game = 2 AND seat = 1",
    "rules": "UPDATE games SET rules = 'clastic' WHERE number = 2",
    "ending": "UPDATE games SET ended = iif(ended, NULL, 5) WHERE number = 2",
    "money": f"UPDATE entries SET events = replace(events, '10', '90') WHERE {entry('brought')}",
    "byte": f"UPDATE entries SET events = char(27) || events WHERE {entry('rolled')}",
    "secret": f"UPDATE entries SET private = private || '0' WHERE {LAST_ENTRY}",
    "lost entry": f"DELETE FROM entries WHERE {entry('rolled')}",
    "lost last entry": f"DELETE FROM entries WHERE {LAST_ENTRY}",
    "loop": f"UPDATE entries SET previous = id WHERE {entry('rolled')}",
    "link to game 1": "UPDATE entries AS e SET previous = (SELECT max(id) FROM entries"
                      f" WHERE game = 1 AND last_seq = e.after_seq) WHERE {entry('rolled')}",
}


@pytest.mark.parametrize("live", [True, False], ids=["live", "finished"])
@pytest.mark.parametrize("damage", DAMAGE_TO_GAME_2)
def test_one_damaged_game_costs_that_game_alone(start_server, path, damage, live):
    first, bad, last = play_games(start_server, path, False, live, True)
    assert check(path).stdout == f"{path}: 3 game(s), 0 damaged\n"
    sql(path, DAMAGE_TO_GAME_2[damage])
    rows = sql(path, "SELECT * FROM entries WHERE game = 2")
    result = check(path)
    assert result.returncode == 1
    assert re.fullmatch(rf"game 2 \({bad.id}\): .*\n.*: 3 game\(s\), 1 damaged\n", result.stdout)

    server = start_server("--db", path)
    assert (f"game 2 in {path} is set aside" in server.log) == live
    assert bad.resume(server)["code"] == "damaged"
    assert server.connect().refusal(type="history", game=bad.id) == "damaged"
    assert f"cannot read game 2 in {path}" in server.log
    play_round(server.game("t2"), 1)
    server.stop()
    assert sql(path, "SELECT * FROM entries WHERE game = 2") == rows

    sql(path, "UPDATE games SET ended = 1 WHERE number = 2 AND ended")
    server = start_server("--db", path, "--keep-days", 1)
    first.assert_whole(server)
    last.assert_whole(server)


def test_a_game_from_format_1_is_held_to_the_rules(start_server, path):
    make_format_1(path)
    sql(path, """UPDATE entries SET events = replace(events, '"balances":[', '"balances":[1')
                 WHERE id = (SELECT entry FROM marks)""")
    before = files_beside(path)
    assert "2 game(s), 1 damaged" in check(path).stdout and files_beside(path) == before
    peer = start_server("--db", path).connect()
    for name, game in FORMAT_1_GAMES.items():
        reply = peer.ask(type="history", game=game["game"])
        expected = game["events"] if name == "live" else "damaged"
        assert reply.get("code", reply.get("events")) == expected


def test_a_bad_page_in_a_large_file_stops_no_migration_play_or_expiry(start_server, path):
    make_format_1(path, filler_entries=25000)
    assert path.stat().st_size > 4 * 2**20
    overwrite(path, 600 * PAGE, bytes(PAGE))
    games = play_games(start_server, path, False, True)
    result = check(path)
    assert result.returncode == 1 and "the file: " in result.stdout and "game 100 " in result.stdout
    server = start_server("--db", path, "--keep-days", 10000)
    games[0].assert_whole(server)
    wait_for(lambda: f"cannot delete game 100 from {path}" in server.log)
    server.stop()
    games[1].assert_whole(start_server("--db", path, "--keep-days", 10000))


def test_no_flipped_bit_is_served(start_server, path):
    games = play_games(start_server, path, False, True, False)
    sound = path.read_bytes()
    chance = random.Random(1)
    places = [found.start() for found in re.finditer(b'"seq"', sound)]
    spoiled = 0
    for _ in range(15):
        for file in path.parent.iterdir():
            file.unlink()
        path.write_bytes(sound)
        flip(path, chance.choice(places) + chance.randrange(60))
        named = check(path).stdout
        server = start_server("--db", path)
        for game in games:
            reply = server.connect().ask(type="history", game=game.id)
            expected = "damaged" if game.id in named else game.events
            assert reply.get("code", reply.get("events")) == expected
            spoiled += game.id in named
        server.stop()
    assert 10 <= spoiled <= 15


@pytest.fixture
def crashed(start_server, path):
    """An idle game, and one with a round more than it had at the offset `cut` in the log."""
    server = start_server("--db", path)
    idle, busy = Game(server, "idle", True), Game(server, "busy", True)
    busy.cut = beside(path, "-wal").stat().st_size
    busy.players[1].do(type="reveal", round=2, roll=1, share=SHARE)
    for player in busy.players:
        player.do(type="wager", round=2, roll=2, cents=0)
    busy.seen = busy.players[0].expect(type="settled", round=2)["seq"]
    server.kill()
    return idle, busy


def cut_short(wal, at):
    os.truncate(wal, at + 100)


def spoil_frame(wal, at):
    flip(wal, at + 100)


def spoil_frame_and_lock(wal, at):
    spoil_frame(wal, at)
    wal.with_name("games.db-lock").unlink()


@pytest.mark.parametrize("damage", [cut_short, spoil_frame, spoil_frame_and_lock])
def test_moves_lost_from_the_log_are_told_of(crashed, start_server, restart, path, damage):
    idle, busy = crashed
    wal = beside(path, "-wal")
    damage(wal, busy.cut)
    found = files_beside(path)
    result = check(path)
    assert result.returncode == 1 and f"{wal} is damaged" in result.stdout
    assert files_beside(path) == found

    server = start_server("--db", path)
    assert f"LOST: {wal} is damaged" in server.log
    copy = path.with_name(re.search(r"kept in \S*/(\S+)", server.log)[1])
    assert copy.read_bytes() == found["games.db"]
    assert beside(copy, "-wal").read_bytes() == found["games.db-wal"]

    server = restart(server)
    assert "LOST" not in server.log
    joined = busy.resume(server, after=busy.seen)
    assert (joined["lost_moves"], joined["last_seq"]) == (True, len(busy.events))
    assert f"player 1 claims to have seen {busy.seen} events" in server.log
    idle.assert_whole(server)
    assert "lost_moves" not in Game(server, "new", True).resume(server)


@pytest.mark.parametrize("damage, told", [
    (lambda wal: wal.unlink(), "is missing"),
    (lambda wal: os.truncate(wal, 0), "is damaged or cut short"),
    (lambda wal: os.truncate(wal, commit_ends(wal)[-2]), "is damaged or cut short"),
    (lambda wal: flip(wal, 16) or wal.with_name("games.db-lock").unlink(), "is damaged;"),
], ids=["missing", "empty", "last commit", "header"])
def test_every_loss_of_the_log_is_noticed(crashed, start_server, path, damage, told):
    damage(beside(path, "-wal"))
    assert f"LOST: {path}-wal {told}" in start_server("--db", path).log


def test_a_commit_torn_by_a_power_cut_is_no_loss(crashed, start_server, path):
    wal = beside(path, "-wal")
    *_, start, end = commit_ends(wal)
    assert end - start > FRAME
    spoil_frame_and_lock(wal, start)
    server = start_server("--db", path)
    assert "LOST" not in server.log and "lost_moves" not in crashed[1].resume(server)


@pytest.mark.parametrize("left", [None, b"", b"S"], ids=["missing", "empty", "one byte"])
def test_an_emptied_database_does_not_cost_its_log(crashed, path, left):
    path.unlink() if left is None else path.write_bytes(left)
    assert_refused_untouched(path, f"{path}-wal still holds moves")
    before = files_beside(path)
    assert check(path).returncode == 1 and files_beside(path) == before


def run_recipe(start, cwd, **variables):
    """Runs the rest of the manual's block of commands that begins with this pattern."""
    manual = (SOURCE / "docs/storage.md").read_text()
    block = re.search(rf"^    {start}((?:    .*\n)+)", manual, re.M)
    subprocess.run(["sh", "-ec", block[1]], cwd=cwd, env={**os.environ, **variables}, check=True,
                   timeout=PATIENCE)


def test_the_manuals_rescue_saves_a_file_that_is_refused(start_server, path):
    games = play_games(start_server, path, False, True)
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_schema WHERE name = 'games_by_end'")
    overwrite(path, (page - 1) * PAGE, bytes(PAGE))
    assert_refused_untouched(path, "damaged")
    run_recipe("umask 077\n", path.parent)
    server = start_server("--db", path.with_name("backup.db"))
    for game in games:
        game.assert_whole(server)


def test_the_manuals_restore_keeps_the_owner_and_the_old_files(start_server, path, tmp_path):
    server = start_server("--db", path)
    game = Game(server, "t", True)
    sql(path, "VACUUM INTO ?", str(tmp_path / "backup.db"))
    game.players[1].do(type="reveal", round=2, roll=1, share=SHARE)
    server.kill()
    replaced = path.read_bytes()
    if os.geteuid() == 0:
        shutil.chown(path.parent, 65534, 65534)
    (tmp_path / "link").symlink_to(path.parent)  # as /var/lib/dice is, under systemd
    run_recipe("folder=.*\n", tmp_path, folder=str(tmp_path / "link"))
    assert (path.owner(), path.group()) == (path.parent.owner(), path.parent.group())
    assert [old.read_bytes() for old in path.parent.glob("replaced-*/games.db")] == [replaced]
    server = start_server("--db", path)
    assert "older copy" in server.log and game.resume(server)["lost_moves"]
    game.assert_whole(server)


def test_check_runs_beside_a_server_and_makes_no_file(start_server, path):
    result = check(path)
    assert result.returncode == 1 and "No such file" in result.stderr and not files_beside(path)
    server = start_server("--db", path)
    game = Game(server, "t", True)
    result = check(path)
    assert (result.returncode, result.stdout) == (0, f"{path}: 1 game(s), 0 damaged\n")
    game.assert_whole(server)


@pytest.mark.parametrize("loss", ["log", "log and lock", "damaged game"])
def test_the_client_is_told_and_accuses_nobody(start_server, path, loss):
    server = start_server("--db", path)
    ada = server.start("play", "--table", "t")
    ada.answer("bring", 100)
    other = server.connect().join(table="t")
    other.do(type="bring", cents=1000)
    other.expect(type="prompt")
    wal = beside(path, "-wal")
    cut = wal.stat().st_size
    other.do(type="wager", round=1, roll=1, cents=1)
    ada.answer("first roll", 5)
    ada.out.expect("second roll")
    server.kill()
    if loss == "damaged game":
        sql(path, "UPDATE entries SET events = replace(events, '1000', '9000')")
    else:
        os.truncate(wal, cut)
    if loss == "log and lock":
        beside(path, "-lock").unlink()
    server = start_server("--db", path, "--listen", server.address)
    assert ada.finish() == 1
    assert ("damaged" if loss == "damaged game" else "has lost moves") in ada.err.text
    assert "cannot be trusted" not in ada.err.text
