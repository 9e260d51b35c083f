"""Simulations share the workers, report progress, and stop when asked."""

import socket

from harness import play_round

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
