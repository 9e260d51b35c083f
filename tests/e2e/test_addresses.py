"""The limits for each address. A trusted proxy names the addresses, so all traffic is loopback."""

import select
import socket
import socketserver
import sqlite3
import threading
from contextlib import closing, contextmanager, suppress
from types import SimpleNamespace

import pytest
from harness import PATIENCE, Client, dice, play_round
from test_jobs import HEAVY
from web_port import WebPort, frame

GREEDY, OTHER = "192.0.2.1", "192.0.2.2"
ENDLESS = {"type": "craps", "rounds": 10**12}
SHORT = {"type": "craps", "rounds": 1000}
GO_ON, STOP = ({"type": "vote", "continue": value} for value in (True, False))


class Public(WebPort):
    def visit(self, address):
        return self.connect({"X-Forwarded-For": address})

    def game(self, table, addresses):
        players = [self.visit(address).join(table=table, stay=True) for address in addresses]
        for player in players:
            player.do(type="bring", cents=1000)
        return players

    def serves_others(self):
        players = self.game("others", [OTHER, OTHER])
        play_round(players, 1)
        players[0].do(**SHORT)
        return True


@pytest.fixture
def public(start_server):
    return lambda *flags: Public(start_server(
        "--web", "127.0.0.1:0", "--trusted-proxy", "127.0.0.1", "--threads", 1, *flags))


@contextmanager
def forwarded(web, address):
    """The port of a proxy whose clients all seem to be at the address."""
    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), web.open() as server:
                self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                ends = {self.request: server, server: self.request}
                while more := (source := select.select(list(ends), [], [])[0][0]).recv(65536):
                    ends[source].sendall(more.replace(
                        b"\r\nHost:", f"\r\nX-Forwarded-For: {address}\r\nHost:".encode()))

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=[0.02]).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()


def busy(peer, **request):
    reply = peer.ask(**request)
    assert reply.get("code") == "busy", reply
    return reply["message"]


def test_a_classroom_fits_the_defaults(public):
    web = public()
    pupils = [web.visit(GREEDY).join(bot="easy") for _ in range(80)]
    for pupil in pupils[:40]:
        pupil.send(**ENDLESS)
        pupil.do(type="ping")
    assert web.serves_others()


def test_seats_count_while_held_against_the_bot_and_in_rematches(public):
    web = public("--address-seats", 2)
    held, friend = web.game("held", [GREEDY, "192.0.2.3"])
    held.close()
    friend.expect(type="presence", connected=False)
    player, late = web.visit(GREEDY).join(bot="easy", stay=True), web.visit(GREEDY)
    for request in [{}, {"table": "new"}, {"bot": "easy"}]:
        assert "as many seats at tables" in busy(late, type="join", **request)
    assert web.serves_others()

    player.do(type="bring", cents=0)
    player.expect(type="game_over")
    late.join(table="new")
    assert "seats" in busy(player, type="rematch")
    late.do(type="leave")
    player.do(type="rematch")
    assert "seats" in busy(late, type="join")
    late.do(type="resume", token=held.seat["token"])


def test_a_seat_is_charged_again_when_it_is_resumed_after_a_restart(public, tmp_path):
    flags = "--address-seats", 1, "--db", tmp_path / "games.db"
    web = public(*flags)
    token = web.visit(GREEDY).join(bot="easy").seat["token"]
    web.server.kill()
    web = public(*flags)
    player = web.visit(GREEDY)
    player.do(type="resume", token=token)
    assert "seats" in busy(web.visit(GREEDY), type="join")


def play_until_refused(players):
    for number in range(1, 1000):
        play_round(players, number, go_on=False)
        for player in players:
            if (reply := player.ask(**GO_ON, round=number))["type"] == "error":
                return number, reply
    pytest.fail("the game never had to stop")


def test_an_endless_game_stops_between_rounds_at_about_its_bytes(public, tmp_path):
    web = public("--address-bytes", "1e5", "--db", tmp_path / "games.db")
    unfinished = web.game("unfinished", [GREEDY, "192.0.2.3"])
    players = web.game("endless", [GREEDY, GREEDY])
    number, reply = play_until_refused(players)
    assert reply["code"] == "busy" and "stored as many moves" in reply["message"]
    with closing(sqlite3.connect(tmp_path / "games.db")) as database:
        [[stored]] = database.execute("SELECT sum(pgsize - unused) FROM dbstat")
    assert 0.7e5 < stored < 1.1e5
    assert web.serves_others()

    play_round(unfinished, 1, cents=100, go_on=False)
    unfinished[1].do(**GO_ON, round=1)
    assert "stored" in busy(unfinished[0], **GO_ON, round=1)
    unfinished[0].do(**STOP, round=1)
    players[0].do(**STOP, round=number)
    players[1].expect(type="game_over")
    assert "stored" in busy(players[0], type="rematch")
    for player in *players, unfinished[0]:
        player.close()
    unfinished[1].expect(type="presence", connected=False)
    assert "try again in" in busy(web.visit(GREEDY), type="join")
    web.server.connect().join()


def test_a_simulation_stops_when_its_address_has_had_its_time(public):
    web = public("--address-cpu", 0.1)
    assert "as much simulation time" in busy(greedy := web.visit(GREEDY), **ENDLESS)
    greedy.close()
    assert "as much simulation time" in busy(web.visit(GREEDY), **SHORT)
    web.visit(GREEDY).join()
    assert web.serves_others()


def test_simulations_that_end_between_two_looks_are_charged_too(public):
    greedy = public("--address-cpu", 0.005).visit(GREEDY)
    assert any(greedy.refusal(type="craps", rounds=10**6) == "busy" for _ in range(1000))


def test_one_address_cannot_take_every_place_for_a_simulation(public):
    web = public()
    peers = [web.visit(GREEDY) for _ in range(48)]
    for peer in peers:
        peer.send(**ENDLESS)
        peer.do(type="ping")
    assert "as many simulations running" in busy(web.visit(GREEDY), **SHORT)
    assert web.serves_others()


def test_many_simulations_get_no_more_turns_than_one_from_another_address(public):
    web = public()
    peers = [web.visit(GREEDY) for _ in range(20)]
    for peer in peers:
        peer.send(**ENDLESS)
        peer.do(type="ping")
    other = web.visit(OTHER)
    other.send(**ENDLESS)
    other.unread.append(other.receive())

    def done(peer):
        peer.do(type="ping")
        return peer.unread[-1]["done"] if peer.unread else 0

    began = done(other), done(peers[0])
    while other.unread[-1]["done"] < began[0] + 10**8:
        other.unread.append(other.receive())
    gain = done(peers[0]) - began[1]
    assert done(other) - began[0] > 4 * gain


@pytest.mark.heavy
def test_one_address_cannot_take_all_the_memory_for_simulations(public):
    web = public()
    peers = [web.visit(GREEDY) for _ in range(48)]
    for peer in peers:
        peer.socket.settimeout(4 * PATIENCE)  # all are compiled before any gets far
        peer.send(**HEAVY["programs"])
    refusals = [message for peer in peers if (message := peer.receive())["type"] == "error"]
    assert refusals and all("Your address's 168 MiB" in each["message"] for each in refusals)
    assert web.visit(OTHER).do(**{**HEAVY["programs"], "trials": 1})["type"] == "strategy_report"


def test_one_address_cannot_take_every_place_for_a_long_request(public):
    web = public()
    peers = [web.visit(GREEDY) for _ in range(25)]
    start = b'{"type":"craps"' + b" " * 100_000
    for peer in peers:
        peer.socket.sendall(frame(start, final=False))
    [last] = select.select([peer.socket for peer in peers], [], [], PATIENCE)[0]
    assert [peer.reply()["code"] for peer in peers if peer.socket is last] == ["busy"]
    other = web.visit(OTHER)
    other.socket.sendall(frame(start + b',"rounds":10}'))
    assert other.reply()["type"] == "craps_report"


def test_the_terminal_says_why_it_cannot_go_on_and_leaves_the_table(public):
    web = public("--address-bytes", 700)
    with forwarded(web, GREEDY) as port:
        url = f"http://127.0.0.1:{port}/t/t"
        friend = web.server.connect().join(table="t")
        ada = Client("play", url)
        friend.do(type="bring", cents=1000)
        ada.answer("bring", 10)
        for roll, question in (1, "first roll"), (2, "second roll"):
            friend.expect(ask="wager", roll=roll)
            friend.do(type="wager", round=1, roll=roll, cents=100)
            ada.answer(question, 1)
        settled = friend.expect(type="settled")
        ada.answer("Continue", "y")
        assert ada.finish() == 1
        assert "cannot go on. Your address has stored as many moves" in ada.err.text
        assert friend.expect(type="game_over", reason="left")["balances"] == settled["balances"]
        again = dice("play", url)
        assert again.returncode == 1 and "try again in" in again.stderr


@pytest.mark.browser
def test_the_page_says_why_it_cannot_go_on(public, visit):
    with forwarded(public("--address-bytes", 2000), GREEDY) as port:
        proxy = SimpleNamespace(web=SimpleNamespace(parts=SimpleNamespace(port=port)))
        page = visit(proxy).sit("Ada", "Play the bot")
        page.enter("bring", 100)
        while page.await_question("wager", "vote") != "vote":
            page.take_usual()
        page.click("Next round")
        page.expect("Your address has stored as many moves")
        visit(proxy).sit("Ada", "Play the bot").expect("try again in")


def test_an_address_keeps_only_so_many_idle_tables_and_pays_for_held_seats(public):
    web = public()
    names = [f"idle-{number}" for number in range(102)]
    other, greedy = web.visit(OTHER), web.visit(GREEDY)
    for peer, name in [(other, "oldest"), *((greedy, name) for name in names)]:
        peer.join(table=name, guest="1" * 64).do(type="leave")
    greedy.do(type="ping")
    assert [other.refusal(type="watch", table=name, guest="2" * 64)
            for name in ("oldest", *names[:3])] == [None, "not_found", "not_found", None]

    web = public("--address-seats", 1)
    web.visit(GREEDY).join(table="held", guest="1" * 64).close()
    assert busy(web.visit(GREEDY), type="join", table="more", guest="1" * 64)
    assert web.visit(GREEDY).join(table="held", guest="1" * 64).seat["seat"] == 1
