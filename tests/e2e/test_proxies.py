"""The recipes of docs/serving.md, through the real Caddy and nginx."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from authority import Authority
from harness import PATIENCE, SOURCE, Client
from test_links import wager
from test_reconnect import finish_round
from web_port import HANDSHAKE, WebPort, read_response

AROUND = {
    "caddy": """{{
        admin off
        auto_https off
    }}
    {recipe}""",
    "nginx": """daemon off; master_process off; pid nginx.pid; {top}
    http {{
        access_log off; client_body_temp_path temp; proxy_temp_path temp;
        fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
        server {{
            listen 127.0.0.1:{port} ssl; ssl_certificate {certificate}; ssl_certificate_key {key};
            {recipe}
        }}
    }}""",
}
COMMANDS = {"caddy": "run --adapter caddyfile --config proxy.conf",
            "nginx": "-p . -e stderr -c proxy.conf"}
STARTS = {"caddy": "example.org {", "nginx": "location /dice/ {"}


def recipe(start):
    manual = (SOURCE / "docs/serving.md").read_text()
    return re.search(rf"^    {re.escape(start)}.*\n(    .*\n)*", manual, re.M)[0]


def need(program):
    if not shutil.which(program) and not os.environ.get("DICE_REQUIRE_CI_TOOLS"):
        pytest.skip(f"needs {program}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def running_proxy(name, folder, authority, upstream, port=None):
    need(name)
    port = port or free_port()
    origin = f"https://localhost:{port}"
    _, certificate, _, key = authority.issue()
    text = recipe(STARTS[name]).replace("127.0.0.1:7712", upstream).replace(
        "example.org {", f"{origin} {{\nbind 127.0.0.1\ntls {certificate} {key}")
    (folder / "proxy.conf").write_text(AROUND[name].format(
        recipe=text, top=recipe("worker_rlimit_nofile"), port=port, certificate=certificate,
        key=key))
    homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(folder))
    proxy = subprocess.Popen([name, *COMMANDS[name].split()], cwd=folder,
                             env={**os.environ, **homes})
    try:
        yield WebPort(None, authority.certificate, f"{origin}/dice"), proxy
    finally:
        proxy.kill()
        proxy.wait(PATIENCE)


@pytest.fixture(params=AROUND)
def public(request, start_server, tmp_path):
    port, authority = free_port(), Authority(tmp_path / "authority")
    command = recipe("dice-server --web 127.0.0.1:7712").replace(":7712", ":0")
    web = WebPort(start_server(*command.replace("example.org", f"localhost:{port}").split()[1:]))
    upstream = web.parts.netloc
    with running_proxy(request.param, tmp_path, authority, upstream, port) as (public, proxy):
        public.server = web.server
        deadline = time.monotonic() + PATIENCE
        while not is_up(public):
            assert proxy.poll() is None and time.monotonic() < deadline
            time.sleep(0.02)
        yield public


def is_up(public):
    try:
        return public.get("/")[0] == 200
    except OSError:
        return False


def test_friends_play_under_a_path_and_are_known_by_their_own_addresses(public):
    assert b'<base href="/dice/">' in public.get("/t/friday")[2]
    assert public.get("")[0] in (200, 301)
    public.connect({"Origin": f"https://{public.parts.netloc}"}).do(type="ping")
    ada = Client("play", f"{public.url}/t/friday", "--ca", public.ca)
    ada.out.expect("Player 1")
    bob = Client("play", f"{public.url}/t/friday", "--ca", public.ca)
    wager(ada, bob)
    finish_round(ada, bob)
    with public.open(source="127.0.0.9") as stranger, stranger.makefile("rb") as file:
        stranger.sendall(public.head("/ws", {**HANDSHAKE, "Origin": "https://example.net",
                                             "X-Forwarded-For": "192.0.2.1"}))
        assert read_response(file)[0] == 403
    public.server.stop()
    assert "dropped 127.0.0.9: Its Origin" in public.server.log


@pytest.mark.parametrize("public", ["nginx"], indirect=True)
@pytest.mark.heavy
def test_nginx_carries_more_players_than_debians_settings_do(public):
    crowd = [public.connect() for _ in range(400)]
    assert all(peer.status == 101 and peer.do(type="ping") for peer in crowd)
    for peer in crowd:
        peer.close()
