"""A server that is paused, and peers who would hold it up."""

import json
import signal
import socket
import ssl
import time
from contextlib import contextmanager

import pytest
from authority import Authority
from harness import PATIENCE, state_of
from test_limits import reset
from web_port import WebPort


@contextmanager
def paused(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        while state_of(server.process) != "T":
            pass
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def test_a_pause_past_every_deadline_is_charged_to_nobody(start_server):
    server = start_server("--turn-timeout", 2, "--reconnect-timeout", 2)
    ada = server.start("play", "--table", "t")
    ada.answer("bring", 10)
    bob = server.connect().join(table="t")
    bob.do(type="bring", cents=1000)
    ada.out.expect("first roll? ")
    bob.close()
    ada.err.expect("is away")
    with paused(server):
        ada.process.stdin.write(b"1\n1\nn\n")
        time.sleep(2.2)
    back = server.connect()
    back.do(type="resume", token=bob.seat["token"])
    for roll in 1, 2:
        back.expect(type="prompt", ask="wager", roll=roll)
        back.do(type="wager", round=1, roll=roll, cents=0)
    assert "forfeit" not in back.expect(type="settled")
    assert ada.finish() == 0 and "2 rolls verified" in ada.err.text
    assert back.expect(type="game_over")["reason"] == "left"


def test_the_clock_runs_again_after_a_pause(start_server):
    server = start_server("--turn-timeout", 0.3)
    first, _ = server.game()
    with paused(server):
        time.sleep(0.4)
    assert first.expect(type="game_over")["reason"] == "timeout"


def answered(connections):
    def has_input(connection):
        try:
            return bool(connection.recv(1, socket.MSG_PEEK))
        except BlockingIOError:
            return False

    for connection in connections:
        connection.setblocking(False)
    return sum(map(has_input, connections))


def test_a_move_does_not_wait_for_a_rush_of_tls_hellos(start_server, tmp_path):
    web = WebPort(start_server("--web", "127.0.0.1:0", *Authority(tmp_path / "ca").issue()))
    hello = ssl.MemoryBIO()
    with pytest.raises(ssl.SSLWantReadError):
        ssl.create_default_context().wrap_bio(ssl.MemoryBIO(), hello, server_hostname="x").read()
    rush = [socket.create_connection((web.parts.hostname, web.parts.port)) for _ in range(400)]
    greeting, (player, _) = hello.read(), web.server.game()
    web.ca = tmp_path / "ca" / "ca.pem"
    web.open().close()  # so all before it have been accepted
    with paused(web.server):
        for connection in rush:
            connection.sendall(greeting)
        player.send(type="wager", round=1, roll=1, cents=0)
    assert player.reply()["type"] == "ok"
    with paused(web.server):
        assert answered(rush) < len(rush)
    for connection in rush:
        connection.settimeout(PATIENCE)
        assert connection.recv(1) == b"\x16"
        connection.close()


def test_requests_that_wait_their_turn_are_all_answered_in_order(server):
    game = server.game()[0].seat["game"]
    requests = [dict(type=("tables", "ping", "history")[n % 3], game=game, id=n) for n in range(90)]
    crowd = [server.connect() for _ in range(20)]
    with paused(server):
        for peer in crowd:
            peer.socket.sendall("".join(json.dumps(each) + "\n" for each in requests).encode())
            peer.socket.shutdown(socket.SHUT_WR)
    for peer in crowd:
        replies = [json.loads(line) for line in peer.file]
        assert [reply["id"] for reply in replies if reply["type"] != "error"] == list(range(90))


def test_a_request_of_very_many_values_keeps_its_place_and_may_be_abandoned(server):
    bulk = dict(type="strategy", strategies=[dict(name="a", text="pass 1")], dice=[3, 4] * 50_000)
    patient, *quitters = [server.connect() for _ in range(4)]
    for peer in quitters:
        peer.send(**bulk)
        reset(peer)
    patient.socket.sendall(b'{"type":"ping","x":[' + b"1," * 9000 + b"]}\n")
    patient.send(type="ping", id=1, x=[1] * 9000)
    patient.send(type="ping", id=2)
    patient.send(**bulk, id=3, after=49_999)
    patient.socket.shutdown(socket.SHUT_WR)
    replies = [patient.reply() for _ in range(4)]
    assert [(reply["type"], reply.get("id")) for reply in replies] == [
        ("error", None), ("pong", 1), ("pong", 2), ("strategy_report", 3)]
    server.connect().send(**bulk)  # and the server must stop cleanly in the middle of one
