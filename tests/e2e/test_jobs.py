"""Simulations share the workers, report progress, and stop when asked."""

import resource
import socket
import time
from pathlib import Path

import pytest
from harness import BUILD, PATIENCE, play_round, wait_until_asleep

MIB = 2**20
SANITIZED = b"__asan_init" in (BUILD / "dice-server").read_bytes()

HUGE = {"type": "craps", "rounds": 10**12}


def test_progress_then_cancel(server):
    peer = server.connect()
    peer.send(**HUGE, id=1)
    progress = peer.expect(type="progress")
    assert progress["done"] < progress["total"] == HUGE["rounds"]
    assert peer.refusal(type="craps") == "busy"
    assert peer.ask(type="cancel", id=2) == {"type": "ok", "id": 2}
    refusal = peer.reply()
    assert (refusal["id"], refusal["code"]) == (1, "cancelled")
    assert peer.do(type="craps")["rounds"] == 100000


def test_huge_jobs_hold_up_neither_a_small_one_nor_a_game(start_server, tmp_path):
    server = start_server("--threads", 1, "--db", tmp_path / "games.db")
    hogs = [server.connect() for _ in range(5)]
    for hog in hogs:
        hog.send(**HUGE)
        hog.expect(type="progress")
    assert server.connect().do(type="craps")["rounds"] == 100000
    assert play_round(server.game(), 1)["balances"] == [1000, 1000]
    assert [hog.do(type="cancel") and hog.reply()["code"] for hog in hogs] == ["cancelled"] * 5


def test_a_half_closed_client_gets_its_report(server):
    peer = server.connect()
    peer.send(type="craps", rounds=10**7)
    peer.socket.shutdown(socket.SHUT_WR)
    assert peer.reply()["rounds"] == 10**7
    assert peer.receive() is None


def test_a_lost_connection_ends_its_job(server):
    peer, other = server.connect(), server.connect()
    peer.send(**HUGE)
    peer.expect(type="progress")
    peer.close()
    other.send(**HUGE)
    for _ in range(100):  # its progress is the clock
        if "cancelled" not in server.log:
            other.expect(type="progress")
    assert "cancelled" in server.log


def addresses(server, field=0):
    pages = Path(f"/proc/{server.process.pid}/statm").read_text().split()[field]
    return int(pages) * resource.getpagesize()


def resident(server):
    return addresses(server, 1)


def cap(server, size):
    if not SANITIZED:  # the sanitizer reserves terabytes of addresses, and keeps what is freed
        resource.prlimit(server.process.pid, resource.RLIMIT_AS, (size, size))


def strategies(text, count=1, **fields):
    return {"type": "strategy", "strategies": [{"name": "s", "text": text}] * count, **fields}


SIDE_BETS = "pass 5\ncome 5\ndont-come 5\nfire 1\nsmall 1\ntall 1\nall 1"
HEAVY = {
    "programs": strategies("yo 1\n" * 499, 20, trials=10**9),
    "machines": strategies(SIDE_BETS, 20, trials=10**9),
    "exact": strategies("yo 1\n" * 200 + SIDE_BETS, 20, exact=True, rolls=10**6),
}


@pytest.mark.parametrize("kind", HEAVY)
@pytest.mark.heavy
def test_heavy_requests_stay_within_512_mib_and_give_it_back(start_server, kind):
    server = start_server("--threads", 3)
    cap(server, 512 * MIB)
    players = server.game()
    before = resident(server)
    peers = [server.connect() for _ in range(64)]
    for peer in peers:
        peer.socket.settimeout(4 * PATIENCE)  # all are compiled before any gets far
        peer.send(**HEAVY[kind])
    heard = [peer.receive() for peer in peers]
    assert {one.get("code", one["type"]) for one in heard} - {"too_large"} == {"progress", "busy"}
    assert all("memory" in message["message"] for message in heard if "code" in message)
    assert play_round(players, 1)["balances"] == [1000, 1000]
    for peer in peers:
        peer.send(type="cancel")
    started = sum(message["type"] == "progress" for message in heard)
    deadline = time.monotonic() + PATIENCE
    while server.log.count("strategy simulation") < started:
        assert time.monotonic() < deadline, server.log
        wait_until_asleep(server.process)
    assert SANITIZED or resident(server) < before + 24 * MIB
    assert server.connect().do(**{**HEAVY["programs"], "trials": 1})["type"] == "strategy_report"


@pytest.mark.skipif(SANITIZED, reason="the sanitizer cannot run under a cap")
def test_many_threads_take_few_addresses(start_server):
    server = start_server("--threads", 64)
    server.connect().do(**strategies("pass 10", trials=200000))
    assert addresses(server) < 240 * MIB


@pytest.mark.skipif(SANITIZED, reason="the sanitizer cannot run under a cap")
def test_running_out_of_memory_is_logged(server):
    peer = server.connect()
    cap(server, addresses(server) + 8 * MIB)
    peer.send(**strategies(SIDE_BETS, exact=True))
    assert server.process.wait(PATIENCE) == 1
    assert "dice-server: out of memory" in server.log
