"""dice host for a friend on another network: its flags, and the manual's ssh -R recipe."""

import getpass
import os
import re
import shlex
import shutil
import subprocess
import time

import pytest
from authority import Authority
from harness import BUILD, PATIENCE, Client, dice
from terminal import Terminal
from test_links import read_link, wager
from test_proxies import free_port, is_up, need, recipe, running_proxy
from test_reconnect import finish_round
from test_web_port import scan
from web_port import HANDSHAKE, WebPort, read_response

HOST = "host", "--web", "127.0.0.1:0"


@pytest.fixture(autouse=True)
def no_server_is_named(private_home, monkeypatch):
    monkeypatch.setenv("DICE_SERVER", "")


@pytest.fixture
def authority(tmp_path):
    return Authority(tmp_path / "authority")


@pytest.fixture
def start_tunnel(tmp_path):
    """Runs an ssh command, for which example.org is an sshd on loopback."""
    need("sshd")
    port, processes = free_port(), []
    for key in "host", "user":
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / key],
                       check=True)
    # As root, sshd would want an account and a folder that only its package makes.
    user, within = getpass.getuser(), []
    if os.getuid() == 0:
        user, within = "nobody", ["unshare", "--map-user=nobody"]
    (tmp_path / "sshd_config").write_text(f"""
        ListenAddress 127.0.0.1:{port}
        HostKey {tmp_path}/host
        AuthorizedKeysFile {tmp_path}/user.pub
        PasswordAuthentication no
        StrictModes no
        PidFile none""")
    (tmp_path / "known").write_text("example.org " + (tmp_path / "host.pub").read_text())
    (tmp_path / "ssh_config").write_text(f"""
        Host example.org
        HostName 127.0.0.1
        HostKeyAlias example.org
        Port {port}
        User {user}
        IdentityFile {tmp_path}/user
        IdentityAgent none
        UserKnownHostsFile {tmp_path}/known
        BatchMode yes""")

    def start(command):
        processes.append(subprocess.Popen(
            [*within, shutil.which("sshd"), "-D", "-e", "-f", tmp_path / "sshd_config"],
            stderr=subprocess.PIPE))
        assert b"listening" in processes[0].stderr.readline()
        ssh, *arguments = shlex.split(command)
        processes.append(subprocess.Popen([ssh, "-F", tmp_path / "ssh_config", *arguments]))
        return processes[-1]

    yield start
    for process in reversed(processes):
        process.terminate()
        process.wait(PATIENCE)


def test_a_friend_comes_through_the_manuals_tunnel(start_tunnel, authority, tmp_path):
    near, far = free_port(), free_port()
    with running_proxy("caddy", tmp_path, authority, f"127.0.0.1:{far}") as (public, proxy):
        ssh, host = recipe("ssh -N -o").strip().split(" &\n")
        tunnel = start_tunnel(ssh.replace("7712:127.0.0.1:7712", f"{far}:127.0.0.1:{near}"))
        ada = Client(*host.replace("https://example.org/dice", public.url)
                     .replace("--web 127.0.0.1", f"--web 127.0.0.1:{near}").split()[1:])
        link = read_link(ada)
        assert link.startswith(f"{public.url}/t/")
        deadline = time.monotonic() + PATIENCE
        while not is_up(public):
            assert tunnel.poll() is None and proxy.poll() is None and time.monotonic() < deadline
            time.sleep(0.02)
        assert f'content="{public.url}/"'.encode() in public.get(link.removeprefix(public.url))[2]
        with public.open(source="127.0.0.9") as stranger, stranger.makefile("rb") as file:
            stranger.sendall(public.head("/ws", {**HANDSHAKE, "Origin": "https://example.net"}))
            assert read_response(file)[0] == 403
        bob = Client("play", link, "--ca", public.ca)
        wager(ada, bob)
        finish_round(ada, bob)
    assert "dropped 127.0.0.9: Its Origin" in (tmp_path / "state/dice/server.log").read_text()


def test_an_encrypted_host_links_to_its_certificates_name_and_resumes_from_anywhere(
        authority, monkeypatch):
    flags = authority.issue("DNS:*.example.org,DNS:localhost")
    monkeypatch.chdir(authority.folder)
    ada = Client(*HOST, flags[0], flags[1].name, flags[2], flags[3].name)
    link = read_link(ada)
    assert re.match(r"https://localhost:\d+/t/", link)
    monkeypatch.chdir("/")
    bob = Client("play", link, "--ca", authority.certificate)
    wager(ada, bob)
    ada.out.expect("second roll? ")
    ada.kill()
    bob.err.expect("onnection")
    ada = Client("resume")
    for client in ada, bob:
        client.answer("second roll? ", 1)
    ada.answer("Continue", "n")
    assert (ada.finish(), bob.process.wait(PATIENCE)) == (0, 0)


def test_a_host_trusts_no_other_certificate_at_its_own_port(authority, start_server):
    address = f"127.0.0.1:{free_port()}"
    ada = Client("host", "--web", address, *authority.issue())
    assert read_link(ada).startswith(f"https://{address}/t/")
    assert dice("tables", "--server", f"https://{address}").returncode == 0
    ada.process.terminate()
    ada.finish()
    start_server("--web", address, *authority.issue())
    refusal = dice("tables", "--server", f"https://{address}").stderr
    assert "not the one that dice host had" in refusal


@pytest.mark.parametrize("url, exposure", [
    ("https://example.org/dice", "Anyone who reaches that address can play here until you quit."),
    ("http://a-tunnel-with-a-long-name-of-four-words.example.org", "here, unencrypted, until"),
])
def test_all_that_a_host_must_know_is_in_view_on_24_rows(url, exposure, tmp_path):
    host = Terminal([BUILD / "dice", *HOST, "--public-url", url])
    host.answer("bring to the table?", 5)
    host.expect("Waiting")
    in_view = host.screen.display[:host.screen.cursor.y + 1][-24:]
    rows = [row[2:].rstrip() for row in in_view if "█" in row]
    dark = {(x, 2 * y + half) for y, row in enumerate(rows) for x, cell in enumerate(row)
            for half, lit in enumerate(("█▀", "█▄")) if cell not in lit}
    link = scan(dark, 2 * len(rows), tmp_path)
    assert link.startswith(f"{url}/t/") and len(rows) == sum("█" in row for row in host.lines)
    assert all(any(text in row for row in in_view) for text in (link, exposure))


def test_a_host_for_this_machine_alone_answers_to_no_other_name():
    web = WebPort(None, url=read_link(Client(*HOST)).split("/t/")[0])
    assert (web.get("/")[0], web.get("/", {"Host": "rebound.example"})[0]) == (200, 403)


def test_mistakes_in_a_hosts_flags_are_named_before_anything_opens(authority):
    for flags, status, cause in [
        (["--public-url", "example.org"], 2, "is not a URL"),
        (["--trusted-proxy", "example.org"], 2, "one numeric address"),
        (authority.issue()[:2], 2, "go together"),
        ([*authority.issue(), "--tls-key", "lost"], 1, "lost: No such file"),
        (authority.issue(years=(2020, 2021)), 1, "has expired"),
        (authority.issue("DNS:*.example.org"), 1, "give it with --public-url"),
    ]:
        result = dice(*HOST, *flags)
        assert (result.returncode, result.stdout) == (status, "") and cause in result.stderr
