"""The web port: files, the WebSocket, its guards, and the line port's limits."""

import gzip
import json
import re
import signal
import socket
import ssl
import struct
import subprocess
import time
from email.utils import parsedate_to_datetime

import pytest
from authority import Authority
from harness import BUILD, PATIENCE, SOURCE, dice, play_round
from test_limits import KIB, flood, padded, reset
from web_port import (BINARY, CLOSE, CONTINUATION, HANDSHAKE, PING, PONG, WebPort, frame,
                      read_response)

PING_REQUEST = b'{"type":"ping"}'
PUBLIC_URL = "https://example.org/games/dice"


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture(scope="module")
def tls_flags(authority):
    return authority.issue()


@pytest.fixture
def start_web(start_server, authority):
    return lambda *flags: WebPort(start_server("--web", "127.0.0.1:0", *flags),
                                  authority.certificate)


@pytest.fixture
def web(start_web):
    return start_web()


@pytest.fixture(params=["http", "https"])
def either(request, start_web, tls_flags):
    """Each test ends by showing that a game which began before it can go on."""
    web = start_web(*tls_flags if request.param == "https" else [])
    assert web.url.startswith(f"{request.param}://127.0.0.1:")
    players = seat(web, "bystanders")
    yield web
    play_round(players, 1)


def seat(web, table="t"):
    """One player on each port."""
    players = [web.connect().join(table=table), web.server.connect().join(table=table)]
    for player in players:
        player.do(type="bring", cents=1000)
    for player in players:
        player.expect(type="prompt")
    return players


def wait_for_log(server, text):
    deadline = time.monotonic() + PATIENCE
    while text not in server.log:
        assert time.monotonic() < deadline, server.log
        server.connect().do(type="ping")


def test_every_file_of_the_page_is_served_as_it_is_but_for_comments(either):
    listed = re.findall(r"\bweb/([\w/.-]+\.\w+)", (SOURCE / "web/local.mk").read_text())
    assert "index.html" in listed
    with either.open() as connection, connection.makefile("rb") as file:
        connection.sendall(b"".join(either.head(f"/{name}") for name in listed))
        for name in listed:
            status, fields, body = read_response(file)
            unversioned = re.sub(rb'="v/\d+/', b'="', body)
            assert status == 200
            written = (SOURCE / "web" / name).read_bytes().splitlines()
            for served, line in zip(unversioned.splitlines(), written, strict=True):
                is_comment = re.match(rb" *(//|/\*\*|\*)", line)
                assert served.lstrip() == line.lstrip() or (is_comment and not served)
            assert not fields["Content-Type"].startswith("text/plain"), name
            assert either.get(f"/{name}", {"If-None-Match": fields["ETag"]})[::2] == (304, b"")


def test_the_files_of_a_version_are_compressed_and_kept_and_no_other_version_gets_them(web):
    _, fields, index = web.get("/")
    assert fields["Cache-Control"] == "no-cache"
    named = re.findall(r'(?:src|href)="([^"]+\.\w+)"', index.decode())
    [version] = {re.match(r"v/\d+/", name)[0] for name in named}
    for name in "main.js", "view/dom.js", "strategies.txt":
        status, fields, body = web.get(f"/{version}{name}", {"Accept-Encoding": "br, gzip;q=0.5"})
        assert (status, fields["Content-Encoding"]) == (200, "gzip")
        assert "immutable" in fields["Cache-Control"] and fields["Vary"] == "Accept-Encoding"
        for refusal in "identity", "gzip;q=0, br":
            plain = web.get(f"/{version}{name}", {"Accept-Encoding": refusal})[2]
            assert gzip.decompress(body) == plain and len(body) < len(plain)
    assert gzip.decompress(web.get("/t/friday", {"Accept-Encoding": "gzip"})[2]) == index
    for path in "/v/1/main.js", f"/{version[:-1]}0/main.js", f"/{version}index.html":
        status, fields, _ = web.get(path)
        assert (status, fields["Cache-Control"]) == (404, None)


def test_a_tables_link_is_the_page_and_takes_no_seat(web):
    status, fields, body = web.get("/t/friday?utm_source=chat")
    assert (status, body) == (200, web.get("/")[2])
    assert "default-src 'self';" in fields["Content-Security-Policy"]
    assert "unsafe" not in fields["Content-Security-Policy"]
    assert web.get("/t/friday/")[1]["Location"] == "../friday"
    assert web.get("/t/friday", {"Connection": "close"}, "HEAD")[::2] == (200, b"")
    assert web.connect().join(table="friday").seat["seat"] == 1


def test_no_other_path_is_served(web):
    for path in ["/nothing", "/local.mk", "/../Makefile.am", "/%2e%2e/Makefile.am", "//index.html",
                 "/t/", "/t/a/b", "/t/<b>", "/t/" + "x" * 33, "/metrics", "/ws/"]:
        assert web.get(path)[0] == 404, path


def test_requests_that_are_refused(web):
    for request, status in [
        (web.head("/", method="POST"), 405),
        (web.head("/", {"Content-Length": 5}) + b"hello", 400),
        (web.head("/", {"Content-Length ": 5}) + b"hello", 400),
        (web.head("/").replace(b"GET /", b"GET http://example.org/"), 200),
        (web.head("/", {"Cookie": "x" * 30 * KIB, "Empty": ""}), 200),
        (web.head("/", {"Cookie": "x" * 33 * KIB}), 431),
        (b"GET / HTTP/1.1\r\n\r\n", 400),
        (b"GET / HTTP/1.0\r\n\r\n", 200),
        (PING_REQUEST + b"\n", 400),
        (web.head("/ws"), 426),
        (web.head("/ws", {**HANDSHAKE, "Sec-WebSocket-Version": 8}), 426),
        (web.head("/ws", {**HANDSHAKE, "Sec-WebSocket-Key": "short"}), 400),
    ]:
        answer, fields, _ = web.send(request)
        assert answer == status, request[:60]
        assert abs(parsedate_to_datetime(fields["Date"]).timestamp() - time.time()) < PATIENCE
    assert "dropped 127.0.0.1: This port speaks HTTP" in web.server.log


@pytest.mark.parametrize("prefix", ["", "/games/dice"])
def test_a_proxy_may_keep_the_public_path_or_cut_it_off(start_web, prefix):
    web = start_web("--public-url", PUBLIC_URL + "/")
    page = web.get(f"{prefix}/t/friday")[2].decode()
    assert '<base href="/games/dice/">' in page and f'content="{PUBLIC_URL}/"' in page
    assert web.get(f"{prefix}/ws", HANDSHAKE)[0] == 101


def test_a_tables_qr_code_holds_its_link(start_web, tmp_path):
    for flags in [], ["--public-url", PUBLIC_URL]:
        web = start_web(*flags)
        svg = web.get("/t/friday/qr.svg")[2].decode()
        size = int(re.search(r'viewBox="0 0 (\d+)', svg)[1])
        dark = {(int(x) + i, int(y)) for x, y, run in re.findall(r"M(\d+) (\d+)h(\d+)v1H", svg)
                for i in range(int(run))}
        assert scan(dark, size, tmp_path) == f"{flags[1] if flags else web.url}/t/friday"


def scan(dark, size, folder):
    pixels = bytes(0 if (x // 4, y // 4) in dark else 255
                   for y in range(4 * size) for x in range(4 * size))
    (folder / "qr.pgm").write_bytes(b"P5 %d %d 255\n" % (4 * size, 4 * size) + pixels)
    return subprocess.run(["zbarimg", "-q", "--raw", "--nodbus", folder / "qr.pgm"], check=True,
                          capture_output=True, text=True).stdout.strip()


def test_only_the_servers_own_pages_may_open_the_websocket(start_web):
    web = start_web("--public-url", PUBLIC_URL)
    for origin, status in [
        (web.url, 101), ("https://example.org", 101), ("https://EXAMPLE.org:443", 101),
        ("http://example.org", 403), ("https://example.org:8443", 403), ("null", 403), ("", 403),
        ("https://example.org.test", 403), ("http://127.0.0.1", 403),
        (web.url.replace("http", "https"), 403),
    ]:
        assert web.connect({"Origin": origin}).status == status, origin


def test_a_port_for_this_machine_alone_answers_to_no_name_but_localhost(start_web, tls_flags):
    web, rebound = start_web(), {"Host": "rebound.example", "Origin": "http://rebound.example"}
    for host in "localhost", "LOCALHOST:8000", "127.0.0.1:7712", "[::1]:7712", "192.0.2.7":
        assert web.get("/", {"Host": host})[0] == 200, host
    for host in "rebound.example", "localhost.example", "127.0.0.1.example:7712", "":
        status, _, body = web.get("/", {"Host": host})
        assert status == 403 and b"--public-url, --trusted-proxy or --tls-cert" in body, host
    assert web.connect(rebound).status == 403
    for flags in ["--public-url", PUBLIC_URL], ["--trusted-proxy", "::1"], tls_flags:
        assert start_web(*flags).get("/", {"Host": "rebound.example"})[0] == 200


def test_a_web_page_cannot_post_requests_to_the_line_port(server):
    peer = server.connect()
    peer.socket.sendall(b"POST /?{} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 30\r\n\r\n"
                        b'{"type":"join","table":"t"}\n')
    assert "not HTTP" in peer.receive()["message"] and peer.receive() is None
    assert server.connect().join(table="t", name="GET / HTTP/1.1").seat["seat"] == 1


def test_both_ports_play_at_one_table(either):
    players = seat(either)
    play_round(players, 1)
    assert players[0].welcome == players[1].welcome
    again = either.connect()
    again.do(type="resume", token=players[0].seat["token"])
    players[0].expect(type="replaced")
    assert players[0].receive() is None and players[0].file.close_code == 1000


def test_a_message_is_one_request_however_it_is_cut(either):
    peer = either.connect()
    text = json.dumps({"type": "ping", "id": 7, "x": "é"}, indent=1, ensure_ascii=False).encode()
    pieces = [frame(text[i:i + 1], CONTINUATION, i == len(text) - 1) for i in range(1, len(text))]
    for byte in frame(text[:1], final=False) + frame(b"hi", PING) + b"".join(pieces):
        peer.socket.sendall(bytes([byte]))
    assert peer.file.read_frame() == (PONG, b"hi")
    assert peer.reply() == {"type": "pong", "id": 7}
    for bad in PING_REQUEST + b"\n" + PING_REQUEST, b'{"type":"ping","x":"a\nb"}':
        peer.socket.sendall(frame(bad))
        assert peer.reply()["code"] == "bad_request"
    assert peer.do(type="ping", id=8)["id"] == 8


def test_a_message_that_is_part_way_in_is_no_other_connections(web):
    """Between messages, connections share one decoder."""
    peer, other = web.connect(), web.connect()
    long = padded({"type": "ping", "id": 2}, 130)
    talk = (frame(b'{"type":', final=False) + frame(b"", PONG) +
            frame(b'"ping","id":1}', CONTINUATION) + frame(long))
    for cut in range(1, len(talk)):
        peer.socket.sendall(talk[:cut])
        assert other.do(type="ping", id=cut)["id"] == cut
        peer.socket.sendall(talk[cut:])
        assert [peer.reply()["id"] for _ in range(2)] == [1, 2]


def test_a_request_may_follow_the_handshake_at_once(web):
    with web.open() as connection, connection.makefile("rb") as file:
        connection.sendall(web.head("/ws", HANDSHAKE) + frame(PING_REQUEST))
        seen = b""
        while b'"pong"' not in seen:
            seen += file.read1() or pytest.fail(repr(seen))


@pytest.mark.parametrize("kind, limit", [("ping", 64 * KIB), ("craps", KIB * KIB)])
def test_a_messages_fragments_may_reach_its_limit_but_not_pass_it(either, kind, limit):
    peer = either.connect()
    for length in limit, limit + 1:
        text = padded({"type": kind}, length)
        peer.socket.sendall(b"".join(
            frame(text[at:at + 5000], CONTINUATION if at else 1, at + 5000 >= length)
            for at in range(0, length, 5000)))
        assert peer.reply().get("code") == ("too_large" if length > limit else None)
    assert peer.receive() is None


def test_bad_frames_close_the_websocket_with_their_code(either):
    for bad, code in [(frame(PING_REQUEST, BINARY), 1003), (frame(b'{"x":"\xff"}'), 1007),
                      (frame(PING_REQUEST, masked=False), 1002), (frame(b"x", CONTINUATION), 1002),
                      (b"\x81\xff" + struct.pack("!Q", 1 << 40) + b"mask" + b"x", 1009)]:
        peer = either.connect()
        peer.socket.sendall(bad)
        assert peer.receive() is None and peer.file.close_code == code


@pytest.mark.parametrize("leave", [
    lambda peer: peer.socket.sendall(frame(struct.pack("!H", 1001), CLOSE)),
    lambda peer: peer.socket.shutdown(socket.SHUT_WR), reset], ids=["close", "end", "reset"])
def test_leaving_is_a_disconnection_and_half_a_message_is_none(either, leave):
    first, second = seat(either)
    first.socket.sendall(frame(b'{"type":"leave"}', final=False))
    leave(first)
    assert second.expect(type="presence")["connected"] is False
    again = either.connect()
    again.do(type="resume", token=first.seat["token"])
    play_round([again, second], 1)


@pytest.mark.parametrize("kind", ["request", "ping", "fetch"])
def test_a_client_that_never_reads_is_not_read_from(web, kind):
    peer = web.connect()
    if kind == "fetch":
        peer.socket = web.open()
    unit = {"request": frame(PING_REQUEST), "ping": frame(b"x" * 100, PING),
            "fetch": web.head("/")}[kind]
    sent = flood(web.server, peer, unit)
    if kind != "fetch":
        assert all(peer.file.read_frame()[1] for _ in range(sent // len(unit)))


def test_hanging_up_at_any_byte_harms_nobody(either):
    talk = either.head("/ws", HANDSHAKE) + frame(b'{"type":"craps","show":10000}')
    for cut in range(0, len(talk) + 1, 9 if either.url.startswith("https") else 1):
        with either.open() as connection:
            resets = struct.pack("ii", cut % 2, 0)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, resets)
            connection.sendall(talk[:cut])


def test_it_stops_cleanly_in_the_middle_of_handshakes_and_messages(start_web, tls_flags):
    web = start_web(*tls_flags)
    players, fetching = seat(web), web.open()
    greeting = socket.create_connection((web.parts.hostname, web.parts.port))
    greeting.sendall(b"\x16\x03\x01")
    fetching.sendall(b"GET / HT")
    players[0].send(type="craps", rounds=10**12)
    players[0].socket.sendall(frame(b"{", final=False))
    players[0].expect(type="progress")
    web.server.stop()


def test_both_ports_share_the_limit_on_connections(start_web):
    web = start_web("--max-connections", 2)
    players = seat(web)
    turned_away = web.connect()
    assert turned_away.status == 503 and b"too many connections" in turned_away.refusal_text
    play_round(players, 1)


@pytest.mark.parametrize("proxy, believed", [("127.0.0.1", True), ("192.0.2.9", False)])
def test_only_a_trusted_proxy_names_the_address_that_is_counted(start_web, proxy, believed):
    web = start_web("--trusted-proxy", proxy, "--trusted-proxy", "2001:db8::9",
                    "--address-connections", 32)
    peers = [web.connect({"X-Forwarded-For": f"198.51.100.{n}, 192.0.2.1"}) for n in range(33)]
    assert [peer.status for peer in peers] == [101] * 32 + [503 if believed else 101]
    assert ("dropped 192.0.2.1: Your address has too many" in web.server.log) == believed
    assert web.connect({"X-Forwarded-For": "192.0.2.1, 192.0.2.2:5000"}).status == 101


def test_sighup_reads_the_certificate_again_and_drops_nobody(start_web, authority, tmp_path):
    flags, other = authority.issue(), Authority(tmp_path / "other")
    web = start_web(*flags)
    players, renewed = seat(web), other.issue()
    flags[1].write_bytes(renewed[1].read_bytes())
    web.server.process.send_signal(signal.SIGHUP)
    wait_for_log(web.server, f"kept the old certificate: {flags[3]} is not the key of")
    web.connect().do(type="ping")
    flags[3].write_bytes(renewed[3].read_bytes())
    web.server.process.send_signal(signal.SIGHUP)
    wait_for_log(web.server, "read the certificate again")
    with pytest.raises(ssl.SSLCertVerificationError):
        web.connect()
    web.ca = other.certificate
    web.connect().do(type="ping")
    play_round(players, 1)


@pytest.mark.parametrize("years, fault", [((2020, 2021), "has expired"),
                                          ((2089, 2090), "is not valid yet")])
def test_a_certificate_that_is_out_of_date_replaces_no_other(start_web, authority, years, fault):
    flags, stale = authority.issue(), authority.issue(years=years)
    assert f"{stale[1]} {fault}" in start_web(*stale).server.log
    web = start_web(*flags)
    for file in 1, 3:
        flags[file].write_bytes(stale[file].read_bytes())
    web.server.process.send_signal(signal.SIGHUP)
    wait_for_log(web.server, f"kept the old certificate: {flags[1]} {fault}")
    web.connect().do(type="ping")


def test_ca_takes_a_certificate_that_is_no_root(start_web, tls_flags, authority):
    web = start_web(*tls_flags)
    assert dice("tables", "--server", web.url, "--ca", tls_flags[1]).returncode == 0
    refusal = dice("tables", "--server", web.url, "--ca", authority.issue()[1]).stderr
    assert "none of those in the file of --ca signed it" in refusal and "names one" not in refusal


def test_tls_says_goodbye_to_an_idle_connection(start_web, tls_flags):
    web = start_web(*tls_flags)
    context = ssl.create_default_context(cafile=web.ca)
    context.options &= ~ssl.OP_IGNORE_UNEXPECTED_EOF
    with context.wrap_socket(socket.create_connection(("127.0.0.1", web.parts.port), PATIENCE),
                             server_hostname="localhost", suppress_ragged_eofs=False) as connection:
        connection.sendall(web.head("/icon.svg"))
        assert read_response(connection.makefile("rb"))[0] == 200
        assert connection.recv(1) == b""


def test_an_encrypted_port_takes_nothing_older_than_tls_1_2(start_web, tls_flags):
    web = start_web(*tls_flags)
    for version, status in ("-tls1_1", 1), ("-tls1_2", 0), ("-tls1_3", 0):
        result = subprocess.run(["openssl", "s_client", "-connect", web.parts.netloc, version,
                                 "-cipher", "DEFAULT@SECLEVEL=0"], input=b"", capture_output=True)
        assert result.returncode == status, result.stderr
    status, _, body = WebPort(web.server, url=web.url.replace("https", "http")).get("/")
    assert status == 400 and b"https://" in body


def test_mistakes_in_the_flags_are_named(tls_flags, tmp_path):
    web = "--web", "127.0.0.1:0"
    for flags, status, cause in [
        (tls_flags, 2, "needs --web"),
        ([*web, *tls_flags[:2]], 2, "go together"),
        ([*web, "--public-url", "example.org"], 2, "is not a URL"),
        ([*web, "--public-url", 'http://example.org/"><script>'], 2, "is not a URL"),
        ([*web, "--trusted-proxy", "10.0.0.0/8"], 2, "one numeric address"),
        ([*web, *tls_flags, "--tls-cert", tmp_path / "lost"], 1, "lost: No such file"),
        ([*web, *tls_flags, "--tls-cert", tls_flags[3]], 1, "holds no usable certificate"),
        ([*web, *tls_flags, "--tls-key", tls_flags[1]], 1, "holds no private key"),
        (["--exit-on-eof"], 1, "needs a pipe"),
    ]:
        result = subprocess.run(
            [BUILD / "dice-server", "--db", ":memory:", "--listen", "127.0.0.1:0", *flags],
            stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE)
        assert (result.returncode, result.stdout) == (status, "")
        assert cause in result.stderr and result.stderr.count("\n") == 1
