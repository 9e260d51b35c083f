"""packaging/haproxy.cfg, through the real HAProxy to three real servers."""

import os
import re
import shutil
import socket
import subprocess

import pytest
from authority import Authority
from harness import PATIENCE, SOURCE, Client, dice, play_round
from test_links import wager
from test_reconnect import finish_round
from web_port import HANDSHAKE, WebPort

NAMES = [f"friday-{number}" for number in range(12)]


class Cluster:
    def __init__(self, start_server, folder):
        self.start_server, self.folder = start_server, folder
        self.authority = Authority(folder / "authority")
        _, certificate, _, key = self.authority.issue()
        (folder / "dice.pem").write_bytes(certificate.read_bytes() + key.read_bytes())
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"https://localhost:{self.listener.getsockname()[1]}"
        self.web = WebPort(None, self.authority.certificate, self.url)
        self.servers = [self.start(number, "127.0.0.1:0") for number in range(3)]
        self.router = None

    def start(self, number, address):
        return WebPort(self.start_server(
            "--web", address, "--public-url", self.url, "--trusted-proxy", "127.0.0.1",
            "--threads", 1, "--db", self.folder / f"{number}.db"))

    def revive(self, number):
        self.servers[number] = self.start(number, self.servers[number].parts.netloc)

    def route_to(self, count, encrypted=True):
        self.stop_router()
        text = (SOURCE / "packaging/haproxy.cfg").read_text()
        text = text.replace(":443", f"fd@{self.listener.fileno()}").replace("/etc/haproxy/", "")
        text = text.replace("maxconn 50000", "maxconn 200")
        user = "    user nobody\n    group nogroup\n" if os.getuid() == 0 else ""
        text, accounts = re.subn("    user haproxy\n    group haproxy\n", user, text)
        assert accounts == 1
        text = text if encrypted else re.sub(" ssl crt .*", "", text)
        for number, web in enumerate(self.servers):
            address = f"10.0.0.1{number + 1}:7712"
            text = (text.replace(address, web.parts.netloc) if number < count else
                    re.sub(f".*{address}.*\n", "", text))
        assert "10.0.0." not in text
        (self.folder / "haproxy.cfg").write_text(text)
        subprocess.run(["haproxy", "-dW", "-c", "-f", "haproxy.cfg"], cwd=self.folder, check=True,
                       pass_fds=[self.listener.fileno()])  # no warning either
        self.router = subprocess.Popen(["haproxy", "-db", "-f", "haproxy.cfg"], cwd=self.folder,
                                       pass_fds=[self.listener.fileno()])

    def stop_router(self):
        if self.router:
            self.router.kill()
            self.router.wait(PATIENCE)

    def connect(self, table):
        return self.web.connect(table=table)

    def server_of(self, seat):
        [number] = [number for number, web in enumerate(self.servers)
                    if not web.server.connect().refusal(type="history", game=seat["game"])]
        return number

    def place(self, names):
        places = {}
        for name in names:
            peer = self.connect(name).join(table=name, bot="easy")
            peer.do(type="leave")
            places[name] = self.server_of(peer.seat)
        return places

    def name_on_each_server(self):
        names = {number: name for name, number in self.place(NAMES).items()}
        return [names[number] for number in range(3)]

    def resume(self, seat):
        peer = self.connect(seat["table"])
        assert peer.do(type="resume", token=seat["token"], stay=True)["game"] == seat["game"]
        return peer

    def client(self, *arguments):
        return Client(*arguments, "--ca", self.authority.certificate)


@pytest.fixture
def cluster(start_server, tmp_path):
    if not shutil.which("haproxy") and not os.environ.get("DICE_REQUIRE_CI_TOOLS"):
        pytest.skip("needs haproxy")
    cluster = Cluster(start_server, tmp_path)
    with cluster.listener:
        cluster.route_to(3)
        yield cluster
        cluster.stop_router()


def test_killing_a_server_touches_only_its_own_tables_which_return_with_it(cluster):
    names = cluster.name_on_each_server()
    lobby = cluster.server_of(cluster.connect(None).join(bot="easy").seat)
    doomed = (lobby + 1) % 3
    name = names.pop(doomed)
    ada = cluster.client("play", f"{cluster.url}/t/{name}")
    ada.out.expect("Player 1")
    bob = cluster.client("play", f"{cluster.url}/t/{name.upper()}")
    wager(ada, bob)
    ada.out.expect("Rolls")
    others = [[cluster.connect(each).join(table=each) for _ in "ab"] for each in names]

    cluster.servers[doomed].server.kill()
    ada.err.expect("Lost the server")
    assert cluster.connect(name).status == 503
    assert [cluster.web.get(f"/t/{name}")[0] for _ in range(3)] == [200] * 3
    for players in others:
        players[0] = cluster.resume(players[0].seat)
        for player in players:
            player.do(type="bring", cents=100)
        play_round(players, 1)

    cluster.revive(doomed)
    finish_round(ada, bob)
    game = dice("history").stdout.split()[0]
    for command, text in ("history", "Rolls"), ("verify", "Verified"):
        assert text in dice(command, game, env={"DICE_SERVER": ""}).stdout


def test_strangers_are_matched_listed_and_found_again(cluster):
    ada = cluster.client("play", "--server", cluster.url)
    ada.out.expect("Player 1")
    [listed] = cluster.connect(None).do(type="tables")["tables"]
    bob = cluster.client("play", f"{cluster.url}/t/{listed['table'].upper()}")
    wager(ada, bob)
    ada.out.expect("Rolls")
    cluster.route_to(3)  # which cuts every connection
    finish_round(ada, bob)
    for _ in range(6):
        seats = [cluster.connect(None).join() for _ in "ab"]
        assert seats[0].seat["game"] == seats[1].seat["game"]
        cluster.resume(seats[0].seat)
        cluster.resume(cluster.connect(table=None).join(bot="easy").seat)


def test_a_rematch_whose_name_was_taken_is_found_again(cluster):
    for name in [*cluster.name_on_each_server(), "X" * 32, "Table-ABCDEF", "table-1", "table-00ff"]:
        player = cluster.connect(name).join(table=name, bot="easy", stay=True)
        for _ in range(2):
            player.do(type="bring", cents=0)
            player.expect(type="game_over")
            intruder = cluster.connect(name).join(table=name)
            assert cluster.server_of(intruder.seat) == cluster.server_of(player.seat)
            player.do(type="rematch")
            seat = player.expect(type="rematched")
            assert seat["table"] != name
            player, name = cluster.resume(seat), seat["table"]
            player.seat = seat


def test_a_lasting_table_is_found_again_by_its_link_after_its_server_has_died(cluster):
    guest = {"guest": "1" * 64, "name": "Ada"}
    wishes = [{"table": name, "bot": "easy"} for name in cluster.name_on_each_server()]
    seats = []
    for number, wish in enumerate([*wishes, {"bot": "easy"}, {}]):
        guest["guest"] = str(number) * 64
        seat = cluster.connect(wish.get("table")).join(**wish, **guest).seat
        assert cluster.connect(wish.get("table")).join(**wish, **guest).seat == seat
        seats.append((seat, dict(guest)))
    for number, web in enumerate(cluster.servers):
        web.server.kill()
        cluster.revive(number)
    for seat, guest in seats:
        link = seat["table"].upper()
        assert cluster.connect(link).do(type="watch", table=link, **guest) == {**seat, "type": "ok"}


def test_a_new_server_takes_some_names_and_the_rest_stay(cluster):
    after = cluster.place(NAMES)
    cluster.route_to(2)
    before = cluster.place(NAMES)
    assert {after[name] for name in NAMES if after[name] != before[name]} == {2}


def test_players_are_known_by_their_own_addresses(cluster):
    with cluster.web.open(source="127.0.0.9") as stranger:
        stranger.sendall(cluster.web.head("/ws", {
            **HANDSHAKE, "Origin": "https://example.net", "X-Forwarded-For": "192.0.2.1"}))
        assert b" 403 " in stranger.recv(100)
    for web in cluster.servers:
        web.server.stop()
    assert any("dropped 127.0.0.9: Its Origin" in web.server.log for web in cluster.servers)


@pytest.mark.browser
def test_a_page_finds_its_seat_again_against_the_bot_and_a_friend(cluster, visit):
    names = cluster.name_on_each_server()
    lobby = cluster.server_of(cluster.connect(None).join(bot="easy").seat)
    name = names[(lobby + 1) % 3]
    cluster.route_to(3, encrypted=False)
    pages = [visit(cluster).sit("Ada", "Play the bot")]
    for person, how in ("Bob", "Open the table"), ("Cy", "Sit down"):
        pages.append(visit(cluster, f"t/{name}"))
        pages[-1].sit(person, how)
        pages[-1].expect("You sit down", "body")
    for page in pages:
        page.enter("bring", 50)
    for page in pages:
        page.await_question("wager")
        page.reload()
        page.await_question("wager")
