"""The lock, the migration from formats 1 and 2, and expiry."""

import fcntl
import os
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from harness import CASES
from stored_games import (FORMAT_1_GAMES, FRAME, WAL_HEADER, beside, check, commit_ends,
                          make_format_1, sql, wait_for)
from test_storage import assert_refused_untouched, finish_game, run_refused

DAY = 24 * 3600


@pytest.fixture
def path(tmp_path):
    (tmp_path / "db").mkdir()
    return tmp_path / "db" / "games.db"


def test_no_other_name_gets_round_the_lock(start_server, path, monkeypatch):
    start_server("--db", path)
    monkeypatch.chdir(path.parent)
    os.symlink(path, "link.db")
    os.link(path, "hard.db")
    for name in ("file:games.db", f"file://{path}", "../db/./games.db", "link.db", "hard.db"):
        run_refused(name, "another dice-server")
    for name in ("file:games.db?nolock=1", "file:game%73.db", "file::memory:", "file://host/x"):
        run_refused(name, "not a URI")
    assert sorted(os.listdir()) == [
        "games.db", "games.db-lock", "games.db-shm", "games.db-wal", "hard.db", "link.db"]


@pytest.mark.parametrize("suffix", ["-lock", ""], ids=["beside", "as release 1.0 takes it"])
def test_either_lock_keeps_a_server_out(start_server, path, suffix):
    server = start_server("--db", path)
    with open(beside(path, suffix)) as file:
        with pytest.raises(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        server.stop()
        fcntl.flock(file, fcntl.LOCK_EX)
        assert_refused_untouched(path, "another dice-server")


def assert_has_the_old_games(server):
    for game in FORMAT_1_GAMES.values():
        assert server.connect().history(game["game"]) == game["events"]
    assert "1 live game(s)" in server.log and "LOST" not in server.log


def test_a_migration_writes_a_few_pages_and_may_be_killed_after_any(start_server, path):
    make_format_1(path, filler_entries=5000)
    before = path.read_bytes()
    start_server("--db", path).kill()
    log = beside(path, "-wal").read_bytes()
    assert path.read_bytes() == before and FRAME < len(log) < 10 * FRAME < len(before) / 20
    for length in [*range(WAL_HEADER, len(log), FRAME // 2), len(log)]:
        for file in path.parent.iterdir():
            file.unlink()
        path.write_bytes(before)
        beside(path, "-wal").write_bytes(log[:length])
        server = start_server("--db", path)
        assert_has_the_old_games(server)
        server.stop()
        assert sql(path, "PRAGMA user_version") == [(3,)]


@pytest.mark.parametrize("old_format", [1, 2])
def test_a_migrated_file_is_like_a_new_one(start_server, path, tmp_path, old_format):
    path.write_bytes((CASES / f"format-{old_format}.db").read_bytes())
    rows = "SELECT number, key, token_hash1, token_hash2 FROM games WHERE ended"
    before = sql(path, rows), check(path).stdout
    assert before[0] and " 0 damaged" in before[1]
    for file in (path, tmp_path / "new.db"):
        server = start_server("--db", file)
        finish_game(server, "fresh")
        server.stop()
        assert check(file).returncode == 0
    schema = "SELECT sql FROM sqlite_schema ORDER BY name"
    assert set(before[0]) < set(sql(path, rows)) and len(sql(path, "SELECT * FROM seats")) >= 2
    assert sql(path, schema) == sql(tmp_path / "new.db", schema)


def test_a_game_expires_on_an_idle_server_and_is_no_loss(start_server, restart, path):
    server = start_server("--db", path)
    finish_game(server)
    server.stop()
    due = int(time.time()) + 2
    sql(path, "UPDATE games SET ended = ?", due - DAY)
    server = start_server("--db", path, "--keep-days", 1)
    wait_for(lambda: sql(path, "SELECT * FROM games") == [])
    assert time.time() >= due
    assert sql(path, "SELECT id FROM entries UNION SELECT game FROM marks") == []
    assert "LOST" not in restart(server).log


def test_a_table_that_never_filled_is_deleted(start_server, path):
    peer = start_server("--db", path).connect().join()
    peer.do(type="leave")
    assert peer.refusal(type="history", game=peer.seat["game"]) == "not_found"
    wait_for(lambda: sql(path, "SELECT number FROM games UNION SELECT id FROM entries") == [])


def test_a_long_game_expires_in_short_steps_that_a_kill_does_not_spoil(start_server, path):
    make_format_1(path, filler_entries=20000)
    start_server("--db", path).stop()
    before, wal = path.read_bytes(), beside(path, "-wal")
    filler = "SELECT count(*) FROM entries WHERE id BETWEEN 1001 AND 21000"
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM heads")  # so that the log keeps every commit
        server = start_server("--db", path, "--keep-days", 10000)
        wait_for(lambda: sql(path, filler) == [(0,)])
        server.kill()
        log, steps = wal.read_bytes(), commit_ends(wal)
    assert len(steps) >= 20

    for file in path.parent.iterdir():
        file.unlink()
    path.write_bytes(before)
    wal.write_bytes(log[:steps[10]])
    assert check(path).returncode == 0
    server = start_server("--db", path)
    assert server.connect().refusal(type="history", game="f" * 24) == "not_found"
    wait_for(lambda: sql(path, filler) == [(0,)])
    assert_has_the_old_games(server)


@pytest.mark.heavy
def test_memory_keeps_the_last_thousand_games(server):
    first, second = server.connect(), server.connect()
    games = []
    for _ in range(1002):
        games.append(first.join(table="t").seat["game"])
        second.join(table="t").do(type="leave")
        first.expect(type="game_over")
    assert [first.refusal(type="history", game=game) for game in games[:3]] == [
        "not_found", "not_found", None]


def test_the_checksums_of_format_2_stay_the_same(path):
    """The file has a finished game and a live one."""
    shutil.copyfile(CASES / "format-2.db", path)
    assert check(path).stdout == f"{path}: 2 game(s), 0 damaged\n"
