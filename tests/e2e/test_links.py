"""The terminal client on the web port: links, certificates, and dice host."""

import http.server
import json
import re
import socket
import subprocess
import threading

import pytest
import test_autostart
from authority import Authority
from harness import BUILD, PATIENCE, Client, dice
from terminal import Terminal
from test_reconnect import finish_round
from test_web_port import scan
from web_port import WebPort

network = test_autostart.network


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture
def start_web(start_server):
    return lambda *flags: WebPort(start_server("--web", "127.0.0.1:0", *flags))


@pytest.fixture(autouse=True)
def no_server_is_named(private_home, monkeypatch):
    """A saved seat's own server is used only then."""
    monkeypatch.setenv("DICE_SERVER", "")


def wager(*clients):
    for question, answer in ("bring", 100), ("first roll", 5):
        for client in clients:
            client.answer(question, answer)


def test_a_link_is_the_whole_invitation(start_web):
    web = start_web("--public-url", "https://example.org/dice")
    ada = Client("play", f"{web.url}/dice/t/Friday/?utm_source=chat")
    ada.err.expect(f"dice play {web.url}/dice/t/")
    bob = web.server.start("play", "--table", "friday")
    bob.out.expect("Player 2")
    watcher = Client("watch", f"{web.url}/t/friday")
    wager(ada, bob)
    watcher.out.expect("Rolls")
    finish_round(ada, bob)
    assert watcher.finish() == 0


def test_a_url_goes_wherever_an_address_does(start_web, authority):
    web = start_web(*authority.issue())
    flags = "craps", "--seed", 1, "--show", 20000
    over_lines = web.server.run(*flags).stdout
    assert len(over_lines) > 10**6
    assert dice(*flags, "--server", web.url, "--ca", authority.certificate).stdout == over_lines
    named = web.url.replace("127.0.0.1", "localhost")
    environment = {"DICE_SERVER": named, "SSL_CERT_FILE": str(authority.certificate)}
    assert dice(*flags, env=environment).stdout == over_lines


def test_a_seat_remembers_its_url_and_authority(start_web, restart, authority, tmp_path,
                                                monkeypatch):
    web = start_web(*authority.issue(), "--db", tmp_path / "games.db")
    monkeypatch.chdir(authority.folder)
    ada = Client("play", f"{web.url}/t/t", "--ca", "ca.pem")
    ada.out.expect("Player 1")
    bob = Client("play", f"{web.url}/t/t", "--ca", "ca.pem")
    wager(ada, bob)
    ada.out.expect("second roll? ")
    ada.kill()
    monkeypatch.chdir(tmp_path)
    restart(web.server, "--web", web.parts.netloc)
    ada = Client("resume")
    ada.out.expect("Player 1")
    for client in ada, bob:
        client.answer("second roll? ", 1)
    ada.answer("Continue", "n")
    assert (ada.finish(), bob.finish()) == (0, 0)
    game = json.loads(dice("history", "--json").stdout)
    assert game["server"] == web.url and dice("verify", game["game"]).returncode == 0


@pytest.mark.parametrize("certificate, trusted, cause", [
    ({}, False, "is not from a trusted authority"),
    ({"years": (2001, 2002)}, True, "has expired"),
    ({"years": (2089, 2090)}, True, "is not valid yet"),
    ({"names": "DNS:example.org,IP:192.0.2.1"}, True, "is for another name"),
])
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_bad_certificate_is_named_for_what_it_is(start_web, authority, certificate, trusted,
                                                   cause, host):
    url = start_web(*authority.issue(**certificate)).url.replace("127.0.0.1", host)
    result = dice("play", f"{url}/t/t", *["--ca", authority.certificate] * trusted)
    assert result.returncode == 1 and f"{url}: its certificate {cause}" in result.stderr


def test_mistaken_links_are_explained_and_never_fall_back(start_web, authority):
    plain, secure = start_web(), start_web(*authority.issue())
    for arguments, status, cause in [
        ([plain.url.replace("http", "https")], 1, "does not speak TLS"),
        ([secure.url.replace("https", "http")], 1, "its links start with https://"),
        ([f"http://{plain.server.address}"], 1, "for the line port, leave out http://"),
        ([f"{plain.url}/elsewhere/t/t"], 1, "no dice WebSocket under that path"),
        ([secure.url, "--ca", authority.folder / "ca.cnf"], 1, "holds no certificate"),
        ([secure.url, "--ca", "lost.pem"], 2, "cannot read lost.pem"),
        ([plain.url, "--ca", authority.certificate], 2, "is not encrypted"),
        ([f"{plain.parts.netloc}/t/t"], 2, "a link starts with http://"),
        ([f"{plain.url}/t/a.b"], 2, "A table's name is"),
        ([f"{plain.url}/t/a", "--table", "b"], 2, "the link is to the table a"),
        (["friday"], 2, "--table NAME"),
    ]:
        result = dice("play", *arguments)
        assert result.returncode == status and cause in result.stderr, result.stderr
    assert "sat down" not in plain.server.log + secure.server.log


def test_a_router_is_told_the_table_and_a_redirect_is_not_followed():
    class Redirect(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(301)
            self.send_header("Location", f"http://127.0.0.1:0/\x9b{self.path}")
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Redirect) as router:
        thread = threading.Thread(target=router.handle_request)
        thread.start()
        result = dice("play", f"http://127.0.0.1:{router.server_port}/dice/t/friday")
        thread.join()
    assert "redirects to http://127.0.0.1:0/?/dice/ws?table=friday, which" in result.stderr


def read_link(host):
    host.out.expect("or opens ")
    return host.out.expect("\n")


def port_is_closed(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(re.search(r":(\d+)", link)[1]))) != 0


def test_host_opens_a_table_to_the_network_beside_a_server_on_demand(network, tmp_path):
    for command in ["link add eth0 type veth peer name docker0",
                    "address add 172.17.0.1/16 dev docker0", "address add 192.168.1.5/24 dev eth0",
                    "link set docker0 up", "link set eth0 up"]:
        subprocess.run([*network.within, "ip", *command.split()], check=True)
    assert "started a dice-server" in network.run("tables")[2]
    ada = network.start("host", "--name", "Ada")
    ada.out.expect("Port 7712 is open to anyone who can reach this machine at "
                   "192.168.1.5, 172.17.0.1.\n")
    link = read_link(ada)
    assert re.fullmatch(r"http://192\.168\.1\.5:7712/t/\w{4}-\w{4}-\w{4}", link)
    rows = [row[::2] for row in ada.out.text.splitlines() if re.fullmatch("[ #]+", row)]
    dark = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"}
    assert scan(dark, len(rows), tmp_path) == link
    ada.err.expect(f"dice play {link}")
    bob = network.start("play", link)
    wager(ada, bob)
    finish_round(ada, bob)
    assert len(network.servers()) == 1
    game = json.loads(network.run("history", "--json")[1])["game"]
    status, replay, _ = network.run("history", game)
    assert status == 0 and replay.count(": Rolls ") == 4
    assert network.run("verify", game)[0] == 0
    assert network.run("verify", game, "--server", "http://192.168.1.5:7712")[0] == 0


def test_a_terminal_gets_a_code_that_scans_and_fits_its_screen(tmp_path):
    host = Terminal([BUILD / "dice", "host", "--web", "127.0.0.1:0"])
    host.expect("bring")
    assert "is open to this machine alone" in host.text
    rows = [row[2:] for row in host.lines if "█" in row]
    dark = {(x, 2 * y + half) for y, row in enumerate(rows) for x, cell in enumerate(row)
            for half, lit in enumerate(("█▀", "█▄")) if cell not in lit}
    assert "█" not in "".join(host.lines[:-24])
    assert scan(dark, 2 * len(rows), tmp_path) == re.search(r"opens (\S+)", host.text)[1]


def test_a_hosts_link_outlasts_a_guest_who_looks_plays_and_goes():
    host = Terminal([BUILD / "dice", "host", "--web", "127.0.0.1:0", "--table", "t"])
    host.answer("bring to the table?", 5)
    web = WebPort(None, url=re.search(r"opens (\S+)/t/t", host.text)[1])
    guest, watcher = web.connect(), web.connect()
    guest.do(type="watch", table="t")
    guest.join(table="t", stay=True).expect(type="watchers", count=0)
    guest.do(type="bring", cents=0)
    guest.do(type="leave")
    host.expect("A seat is free.")
    assert watcher.history(guest.seat["game"])[-1]["type"] == "game_over"
    host.type("q\r")
    assert host.finish() == 0 and watcher.receive() is None


def test_a_killed_host_takes_its_server_along_and_resume_brings_both_back():
    ada = Client("host", "--web", "127.0.0.1:0", "--table", "t")
    link = read_link(ada)
    bob = Client("play", link)
    wager(ada, bob)
    ada.out.expect("second roll? ")
    assert "Address already in use" in dice("host", "--web", link.split("/")[2]).stderr
    ada.kill()
    bob.err.expect("onnection")
    ada = Client("resume")
    ada.out.expect("is open to this machine alone")
    for client in ada, bob:
        client.answer("second roll? ", 1)
    ada.answer("Continue", "n")
    assert (ada.finish(), bob.process.wait(PATIENCE)) == (0, 0)
    assert port_is_closed(link)


def test_host_opens_nothing_for_a_bad_command_line():
    for flags in ["--table", "a b"], ["--name", "x" * 33], ["--web", "127.0.0.1:99999"]:
        result = dice("host", "--web", "127.0.0.1:0", *flags)
        assert (result.returncode, result.stdout) == (2, "")
