"""The client on pipes and files."""

import json
import re
import signal
import socket
import subprocess

import pytest
from harness import BUILD, CASES, PATIENCE, dice, play_round, wait_until_asleep
from mock_server import ANSWERS, MockServer, Reciter

SCRIPTS = {"duel-left": "3,5,6,1,4,2,3,5", "duel-broke": "6,1,2,6"}
AMOUNTS = [row.split("\t") for row in (CASES / "amounts.tsv").read_text().splitlines()[1:]]
COMMANDS = ["play", "local", "resume", "bot", "tables", "watch", "history", "verify", "craps"]
HOSTILE = "\033[2J\033]0;title\007\x9b1m\u202e\u2028\r\nPlayer 2 wins $9"


def case(name, suffix):
    return (CASES / f"{name}.{suffix}").read_text()


def game_of(remarks):
    return re.search(r"^dice: game (\w+): \d+ rolls? verified$", remarks, re.MULTILINE)[1]


def assert_one_line(result, status, text):
    assert (result.returncode, result.stdout) == (status, "")
    assert result.stderr.count("\n") == 1 and text in result.stderr


def assert_stays_text(output):
    assert "Player 2 wins $9" in output and not re.search("^Player 2 wins \\$9$", output, re.M)
    assert not re.search("[\0-\t\v-\x1f\x7f-\x9f\u202e\u2028]", output)


# Answers


@pytest.mark.parametrize("name", SCRIPTS)
def test_the_pinned_games_match_byte_for_byte(start_server, name):
    result = start_server("--scripted-dice", SCRIPTS[name]).run(
        "local", input=(CASES / f"{name}.in").read_bytes())
    assert (result.returncode, result.stdout) == (0, (CASES / f"{name}.out").read_bytes())
    assert b"scripted" in result.stderr and b"0 rolls verified" in result.stderr


@pytest.mark.parametrize("encoding, line_end", [
    ("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r"), ("utf-8", " \n")])
def test_answers_are_read_from_a_file_however_it_was_saved(
        start_server, tmp_path, encoding, line_end):
    server = start_server("--scripted-dice", SCRIPTS["duel-left"])
    path = tmp_path / "answers"
    path.write_bytes(line_end.join(case("duel-left", "in").split()).encode(encoding))
    with path.open() as answers:
        assert server.run("local", input=None, stdin=answers).stdout.decode() == case(
            "duel-left", "out")


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_piped_answers_may_have_any_line_end(start_server, line_end):
    answers = "\ufeff" + case("duel-left", "in").replace("\n", line_end)
    result = start_server("--scripted-dice", SCRIPTS["duel-left"]).run("local", input=answers)
    assert result.stdout == case("duel-left", "out")


@pytest.mark.parametrize("typed, expected", AMOUNTS)
def test_amounts(server, typed, expected):
    screen = server.run("local", input=f"{typed}\n1\n1\n").stdout
    if expected.isdigit():
        assert f"Player 1: Your balance is ${int(expected) / 100:,.2f}\n" in screen
    else:
        refusal, again = screen.splitlines()[3:5]
        assert expected in refusal
        assert again == "Player 1: How much money do you bring to the table? 1"


@pytest.mark.parametrize("vote, outcome", [
    *[(vote, "Round 2") for vote in ("y", "Y", "yes", " YeS ")],
    *[(vote, "Game over -- Player 1 left.") for vote in ("n", "N", "no", "NO")],
    *[(vote, "Player 1: Please answer Y (yes) or N (no)") for vote in ("", "ye", "1", "nope")]])
def test_votes(server, vote, outcome):
    screen = server.run("local", input=f"5\n5\n0\n0\n0\n0\n{vote}\ny\n").stdout
    after_vote = screen.split("(Y/N)?", 1)[1].splitlines()[1:]
    assert next(line for line in after_vote if line and "(Y/N)" not in line) == outcome


def test_all_wagers_what_is_left(start_server):
    server = start_server("--scripted-dice", "1,2")
    screen = server.run("local", input="9\n9\n2\n0\nALL\n0\n").stdout
    assert "Player 2 wins $9.00\n\nGame over -- Player 1 has no money left" in screen


def test_binary_and_endless_lines_are_refused(server):
    assert b"not an amount" in server.run("local", input=b"5\0\xff\n").stdout
    result = server.run("local", input="9" * 200000)
    assert result.returncode == 0 and "more than 64 KiB" in result.stderr


# Two clients


def test_two_piped_clients_each_see_their_side_of_the_pinned_game(start_server):
    server = start_server("--scripted-dice", SCRIPTS["duel-left"])
    pinned = case("duel-left", "out").splitlines()
    clients = []
    for seat in (1, 2):
        clients.append(server.start("play"))
        answers = [line.split("? ")[1] for line in pinned if re.match(f"Player {seat}.*\\?", line)]
        clients[-1].answer(f"Player {seat}: How much money", "\n".join(answers[:-1]))
    for client, vote in zip(clients, "YN"):
        client.out.expect("Tie")
        client.answer("Continue", vote)
        client.out.expect("Waiting for Player 2 to vote" if vote == "Y" else "Game over")
    for client, other in zip(clients, (2, 1)):
        assert client.finish() == 0
        news = f"$|Waiting for Player {other} |Player {other} (sits|brings|wagers|votes)"
        private = f"$|Player {other}: (How|Continue|Please|Sorry)"
        assert ([line for line in client.out.text.splitlines() if not re.match(news, line)]
                == [line for line in pinned if not re.match(private, line)])
    assert "Player 2 wagers $9.50\n" in clients[0].out.text
    assert game_of(clients[0].err.text) == game_of(clients[1].err.text)


def test_a_player_at_a_question_learns_at_once_that_the_other_has_gone(server):
    other = server.connect().join(table="t")
    other.do(type="bring", cents=100)
    client = server.start("play", "--table", "t")
    client.answer("bring", 5)
    client.out.expect("first roll")
    other.do(type="leave")
    client.out.expect("Player 1 has left the table")
    client.answer("first roll", "0\n0")
    assert client.finish() == 0 and "Game over -- Player 1 left." in client.out.text


def test_a_third_player_is_turned_away(server):
    server.game()
    result = server.run("play", "--table", "T")
    assert result.returncode == 1 and "already has two players" in result.stderr


# Endings


@pytest.mark.parametrize("count", range(9))
def test_the_end_of_input_at_any_question_is_leaving(server, count, tmp_path):
    answers = ["9", "9", "1", "1", "1", "1", "y", "y"][:count]
    result = server.run("local", input="".join(f"{answer}\n" for answer in answers))
    assert result.returncode == 0
    assert f"Game over -- Player {count % 2 + 1} left." in result.stdout
    assert "folds" not in result.stdout
    assert not list(tmp_path.glob("state/dice/seats/*"))


@pytest.mark.parametrize("arguments", [["play"], ["play", "--bot"], ["local"]])
def test_no_input_at_all_is_leaving(server, arguments):
    assert server.run(*arguments, input=None, stdin=subprocess.DEVNULL).returncode == 0


def test_a_client_whose_input_has_ended_waits_without_spinning(server):
    client = server.start("play")
    client.answer("bring", 5)
    client.process.stdin.close()
    client.out.expect("Waiting for Player 2 to join")
    wait_until_asleep(client.process)


def test_an_interrupt_leaves_the_table(server):
    other = server.connect().join(table="t")
    client = server.start("play", "--table", "t")
    client.out.expect("bring")
    client.process.send_signal(signal.SIGINT)
    assert client.finish() == 130
    assert other.expect(type="left", seat=2)["reason"] == "left"


@pytest.mark.parametrize("arguments", [["local"], ["craps"], ["craps", "--show", "5000"], ["odds"],
                                       ["play", "--help"]])
def test_output_that_cannot_be_written_is_a_failure_with_its_cause(server, arguments):
    with open("/dev/full", "w") as full:
        result = subprocess.run([BUILD / "dice", *arguments, "--server", server.address],
                                stdout=full, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE,
                                timeout=PATIENCE)
    assert result.returncode == 1
    assert b"cannot write the output: No space left on device" in result.stderr


# Mistakes


@pytest.mark.parametrize("arguments, text", [
    (["paly"], 'did you mean "dice play"'), (["xyzzy"], "see dice --help"),
    (["play", "--tabel", "t"], "--table"), (["--table"], "--table"), (["local", "extra"], "extra"),
    (["watch"], "TABLE"), (["play", "--table", "a b"], "letters"),
    (["resume", "--seat", 9], "--seat"),
    (["play", "--name", "n" * 33], "32 characters"), (["bot", "--bring", "-1"], "--bring"),
    (["play", "--bot", "--rules", "craps"], "--rival"), (["bot", "--rules", "craps"], "--rival"),
    (["local", "--rules", "craps"], 'craps is played with "dice play'),
    (["tables", "--server", "host:port"], "not an address")])
def test_bad_usage_gets_one_line(arguments, text):
    assert_one_line(dice(*arguments), 2, text)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_examples(command):
    assert f"  {command} " in dice("--help").stdout
    result = dice(command, "--help")
    assert result.returncode == 0 and "Examples:" in result.stdout
    assert dice("help", command).stdout == result.stdout


@pytest.mark.parametrize("command", ["play", "tables", "craps"])
def test_an_unreachable_server_gets_one_line(command):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        assert_one_line(dice(command, env={"DICE_SERVER": address}), 1,
                        f"cannot reach a server at {address}: connection refused")


def test_a_server_is_found_by_name_and_over_ipv6(server, start_server):
    assert dice("tables", "--server", f"localhost:{server.port}").returncode == 0
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("there is no IPv6 here")
    assert "Game over" in start_server("--listen", "[::1]:0").run("local").stdout


@pytest.mark.parametrize("greeting, text", [
    (b"SSH-2.0-OpenSSH\r\n", "not a dice server"), (b'{"hello": 1}\n', "not a dice server"),
    (b"", "sent no greeting"), (b'{"type": "welcome", "protocol": 2}\n', "speaks protocol 2"),
    (b'{"type": "error", "code": "busy", "message": "Full"}\n', "turned us away: Full")])
def test_a_server_that_is_not_ours_gets_one_line(greeting, text):
    with Reciter(greeting) as stranger:
        assert_one_line(stranger.run("play"), 1, text)


# Company


def test_two_bots_play_a_game_of_so_many_rounds(server):
    bots = [server.start("bot", "--table", "t", "--bring", "1,000", "--rounds", 3) for _ in "12"]
    for bot in bots:
        assert bot.finish() == 0
        assert "6 rolls verified" in bot.err.text and "brings $1,000.00" in bot.out.text


def test_the_bot_matches_what_is_brought_and_wagers_more_when_ahead(start_server):
    def second_wager(script):
        result = start_server("--scripted-dice", script).run("play", "--bot", input="80\n0\n0\nn\n")
        assert result.returncode == 0 and "Player 2 brings $80.00" in result.stdout
        return float(re.findall(r"Player 2 wagers \$(.*)", result.stdout)[1])

    assert 0 < second_wager("5,2") < second_wager("3,3") < second_wager("2,5")


def test_tables_lists_the_public_ones(server):
    assert_one_line(server.run("tables"), 0, "no public tables")
    server.game(table="private")
    peers = [server.connect().join(name=f"P{number}") for number in range(231)]
    listed = server.run("tables").stdout.splitlines()
    assert [line.split()[0] for line in listed] == [peer.seat["table"] for peer in peers[::2]]
    assert listed[0].endswith('about to start  "P0"  "P1"')
    assert listed[-1].endswith('waiting for a player  "P230"')


def test_a_watcher_who_comes_late_sees_what_one_who_came_early_saw(server):
    players = server.game()
    early = server.start("watch", "t")
    early.out.expect("Round 1")
    play_round(players, 1, cents=10)
    late = server.start("watch", "t")
    for number in range(2, 20):
        play_round(players, number, cents=10)
    late.out.expect("Round 20")
    players[1].do(type="chat", text="bye")
    for player in players:
        player.do(type="leave")
    assert (early.finish(), late.finish()) == (0, 0)
    assert early.out.text == late.out.text
    assert "[chat] Player 2 says: bye" in late.out.text and "40 rolls verified" in late.err.text


def test_watching_a_table_that_is_not_there_fails(server):
    result = server.run("watch", "nowhere")
    assert result.returncode == 1 and "no table called nowhere" in result.stderr


def test_chat_beyond_its_limits_is_refused_and_the_game_goes_on(server):
    result = server.run("local", input=f"/say {'x' * 401}\n" + "/say hi\n" * 30 + "5\n5\n")
    assert "at most 400 characters" in result.stderr and "Chat is limited" in result.stderr
    assert result.returncode == 0 and "Round 1" in result.stdout


# History and verifying


@pytest.fixture
def record(server):
    game = game_of(server.run("local", input="9\n9\n1\n2\n1\n2\ny\nn\n").stderr)
    return [json.loads(line) for line in server.run("history", game, "--json").stdout.splitlines()]


def verify(events):
    return dice("verify", "-", input="".join(json.dumps(event) + "\n" for event in events))


def test_history_replays_a_game_as_it_was_seen(server):
    played = server.run("local", input="9.00\n9.00\n1.00\n2.00\n1.50\n2.00\nY\nN\n")
    assert server.run("history", game_of(played.stderr)).stdout == played.stdout


def test_history_lists_recent_games(server):
    assert_one_line(dice("history"), 0, "no games yet")
    games = [game_of(server.run("local", input="0\n0\n").stderr) for _ in range(2)]
    assert [line.split()[0] for line in dice("history").stdout.splitlines()] == games
    assert_one_line(server.run("history", "0" * 24), 1, "no such game")


def test_a_long_history_comes_whole(start_server):
    server = start_server("--scripted-dice", "1")
    game = game_of(server.run("local", input="9\n9\n" + "0\n0\n0\n0\ny\ny\n" * 60).stderr)
    replay = server.run("history", game)
    assert replay.stdout.count("Tie") == 61 and "scripted" in replay.stderr
    record = server.run("history", game, "--json").stdout
    assert_one_line(dice("verify", "-", input=record), 1, "scripted")


def test_a_record_verifies_however_it_was_saved(record, tmp_path):
    result = verify(record)
    assert result.returncode == 0
    assert f"Verified {len(record)} events, 1 round and 2 rolls." in result.stdout
    assert "The game is over." in result.stdout
    (tmp_path / "saved").write_text("\r\n\r\n".join(map(json.dumps, record)), encoding="utf-16")
    assert dice("verify", tmp_path / "saved").stdout == result.stdout


@pytest.mark.parametrize("kind, field, change", [
    ("rolled", "dice", lambda faces: [faces[0] % 6 + 1, faces[1]]),
    ("rolled", "secret", lambda secret: secret[::-1]),
    ("rolled", "shares", lambda pair: pair[::-1]),
    ("settled", "cents", lambda cents: cents + 1), ("wagered", "cents", lambda _: 901),
    ("game_over", "seat", lambda _: 1), ("prompt", "seq", lambda seq: seq + 1),
    ("voted", "type", lambda _: "vetoed")])
def test_a_tampered_record_fails_at_the_first_wrong_event(record, kind, field, change):
    event = next(event for event in record if event["type"] == kind)
    number = event["seq"]
    event[field] = change(event[field])
    assert_one_line(verify(record), 1, f"event {number} is wrong")


def test_empty_unfinished_and_overlong_records(record, tmp_path):
    assert_one_line(verify([]), 1, "empty")
    assert_one_line(dice("verify", "-", input="\n \n"), 1, "empty")
    assert_one_line(dice("verify", tmp_path / "absent"), 1, "No such file")
    assert_one_line(verify(record + record), 1, "already over")
    assert "unfinished" in verify(record[:-1]).stdout


# Text stays text


def test_names_and_chat_stay_text(server):
    other = server.connect().join(name=HOSTILE[-32:])
    assert_stays_text(server.run("tables", input=b"").stdout.decode())
    client = server.start("play", "--name", "Zoë 日本 שלום")
    client.out.expect("bring")
    other.do(type="chat", text=HOSTILE)
    client.out.expect("says: ")
    other.do(type="leave")
    client.finish()
    assert_stays_text(client.out.text)
    replay = server.run("history", other.seat["game"], "--json").stdout
    assert json.loads(replay.splitlines()[1])["name"] == "Zoë 日本 שלום"


def test_a_hostile_servers_game_stays_text():
    class Server(MockServer):
        def alter(self, event):
            event["name"] = HOSTILE[-32:]

        def seat_client(self, request):
            self.reply(request, "joined", table="t", game=HOSTILE, seat=1, token=HOSTILE)
            self.send({"type": "chat", "seat": 2, "text": HOSTILE})
            self.send({"type": "error", "code": HOSTILE, "message": HOSTILE})

    with Server() as server:
        result = server.run("play", input=ANSWERS.encode())
    assert result.returncode == 0
    for output in (result.stdout, result.stderr, dice("history", input=b"").stdout):
        assert_stays_text(output.decode())


@pytest.mark.parametrize("arguments, reply", [
    *[(arguments, {"type": "error", "code": "busy", "message": HOSTILE})
      for arguments in (["play"], ["watch", "t"], ["tables"], ["history", "g"], ["craps"])],
    (["tables"], {"type": "tables", "tables": [{"table": HOSTILE, "names": [HOSTILE]}]})])
def test_a_hostile_servers_replies_stay_text(arguments, reply):
    class Server(MockServer):
        def serve(self):
            while True:
                self.send({**reply, "id": self.next_request().get("id")})

    with Server() as server:
        result = server.run(*arguments, input=b"")
    assert_stays_text((result.stdout + result.stderr).decode())


def test_a_bot_game_does_not_strand_someone_already_at_the_table(server):
    waiting = server.connect().join(table="friday")
    result = server.run("play", "--bot", "--table", "friday")
    assert result.returncode == 1 and "someone was already at friday" in result.stderr
    assert waiting.expect(type="game_over")["seat"] == 2
    assert "there is no seat to resume" in server.run("resume").stderr


def test_a_command_after_its_flag_is_shown_the_right_way_round():
    result = dice("--server", "127.0.0.1:0", "craps")
    assert result.returncode == 2 and "dice craps --server 127.0.0.1:0" in result.stderr
