"""What releases 1.0 and 1.1 said and stored still works.

Their programs made the files in cases/release-*, which stand for what users have: never make them
again.

traffic.txt  What the client sent (>) and got (<) on numbered connections, in order.
state/       A state folder whose servers and clients were killed in mid-game. The games of 1.1 are
             listed in games.json, with the events that it served for each.
alone.json   The seat of a player of 1.0 who had brought $70, and was killed before anyone came.
shards/      The two parts of three runs, and what each run printed when it was played whole.
"""

import fcntl
import json
import re
import shutil
from pathlib import Path

import pytest
from bluff_players import BLUFF, chain
from harness import CASES, Client, dice, fair_dice
from mock_server import Reciter

HISTORIES = json.loads((CASES / "release-1.0" / "histories.json").read_text())
GAMES = json.loads((CASES / "release-1.1" / "games.json").read_text())
GAME_AT = {game["table"]: name for name, game in GAMES.items()}
RANDOM = {"game", "token", "table", "secret", "commit"}
UNPROMISED = {"message", "kernel", "threads", "ms_left"}
CORRECTED = {"edge_error"}  # it did not allow for the amount wagered varying


def assert_holds(today, then, renamed, key=None):
    """Today's message may have more fields. A random value must change alike wherever it stands."""
    if isinstance(then, dict):
        for name in then.keys() - UNPROMISED - CORRECTED:
            assert_holds(today[name], then[name], renamed, name)
    elif key == "bets" and then and "edge" in then[0]:  # the list of all bets may grow
        for bet in then:
            assert_holds({new["bet"]: new for new in today}[bet["bet"]], bet, renamed)
    elif key == "rules" and isinstance(then, list):  # and so may the rules on offer
        assert today[:len(then)] == then
    elif isinstance(then, list):
        assert len(today) == len(then), key
        for new, old in zip(today, then):
            assert_holds(new, old, renamed, key)
    elif key in RANDOM:
        assert renamed.setdefault(then, today) == today and len(today) == len(then), key
    else:
        assert today == (pytest.approx(then, rel=1e-9) if isinstance(then, float) else then), key


def install_state(release, tmp_path):
    state = shutil.copytree(CASES / f"release-{release}" / "state", tmp_path / "state" / "dice",
                            copy_function=shutil.copyfile)
    for folder in (state, *filter(Path.is_dir, state.iterdir())):
        folder.chmod(0o700)  # the source tree may be read-only
    return state


def stored_events(game, *flags):
    done = dice("history", game, "--json", *flags)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def upgraded(start_server, tmp_path):
    """Today's server, on the database that 1.1 left. The tests take turns, since their clients all
    open the hosted games at the one port that the stored files name."""
    with open(__file__) as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        yield start_server("--db", install_state("1.1", tmp_path) / "games.db")


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_the_released_clients_traffic_gets_the_same_answers(start_server, release):
    server = start_server("--scripted-dice", "3,5,6,1,4,2,3,5")
    peers, renamed = {}, {}
    for line in (CASES / f"release-{release}" / "traffic.txt").read_text().splitlines():
        number, act, *text = line.split(" ", 2)
        if act == "opens":
            peers[number] = server.connect(greeted=False)
        elif act == "closes":
            peers.pop(number).close()
        elif act == ">":
            request = json.loads(*text)
            for key in RANDOM & request.keys():
                request[key] = renamed.setdefault(request[key], request[key])
            peers[number].send(**request)
        else:
            while (message := peers[number].receive())["type"] == "progress":
                pass
            assert_holds(message, json.loads(*text), renamed)
    assert renamed and not peers


def test_a_game_of_1_0_in_mid_roll_is_played_to_its_end(start_server, tmp_path):
    state = install_state("1.0", tmp_path)
    server = start_server("--db", state / "games.db")
    finished, live = HISTORIES
    assert {game: server.connect().history(game) for game in HISTORIES} == HISTORIES
    assert [line.split()[0] for line in dice("history").stdout.splitlines()] == [finished, live]

    clients = [server.start("resume", "--name", name) for name in ("Ada", "Bob")]
    for client in clients:
        client.answer("Round 2", "1\nn")
    for client in clients:
        assert client.finish() == 0, client.err.text
        assert "4 rolls verified" in client.err.text
    events = server.connect().history(live)
    stored, roll = HISTORIES[live], events[len(HISTORIES[live])]
    assert events[:len(stored)] == stored and events[-1]["type"] == "game_over"
    assert all(roll["shares"]) and roll["dice"] == fair_dice(roll["secret"], roll["shares"])
    assert list(state.glob("seats/*")) == []


def test_a_player_of_1_0_who_was_alone_joins_again_with_the_same_money(server, tmp_path):
    seat = (CASES / "release-1.0" / "alone.json").read_text()
    seats = tmp_path / "state" / "dice" / "seats"
    seats.mkdir(parents=True)
    (seats / "alone.json").write_text(seat.replace(json.loads(seat)["server"], server.address))
    ada = server.start("resume")
    ada.err.expect("you are joining again")
    ada.out.expect("Waiting for Player 2 to join")
    server.start("play", "--table", "sunday").answer("Player 2: How much money", 30)
    ada.out.expect("Player 1: Your balance is $70.00\nPlayer 2: Your balance is $30.00")


def test_every_game_of_1_1_is_listed_and_served_as_it_was(upgraded, monkeypatch):
    monkeypatch.delenv("DICE_SERVER")
    for name, game in GAMES.items():
        flags = [] if game["hosted"] else ["--server", upgraded.address]
        assert stored_events(name, *flags) == game["events"]
    listed = [line.split() for line in dice("history").stdout.splitlines()]
    assert [line[0] for line in listed] == [name for name in GAMES if "token" not in GAMES[name]]
    assert listed[0][-5:] == ["monday", "classic", "lost", "-$3.00", "Bob"]


def test_the_keys_of_1_1_still_show_the_dice_of_a_folded_round(upgraded, tmp_path):
    def dice_shown(**env):
        replay = upgraded.run("history", GAME_AT["tuesday"], env=env).stdout
        return re.findall(r"gets a (\d)", replay.split("Round 2")[0])

    assert dice_shown() and not dice_shown(XDG_STATE_HOME=str(tmp_path / "stranger"))


@pytest.mark.parametrize("table, moves", [
    ("thursday", {"Cat": "1\nn", "Dan": "1\nn"}),
    ("friday", {"Eve": "c\nn", "Fay": "c\nc\nn"}),
    ("saturday", {"Ivy": "1\nn", "Jon": "1\nn"}),  # at the port that dice host had
])
def test_a_game_of_1_1_is_played_to_its_end(upgraded, monkeypatch, table, moves):
    monkeypatch.delenv("DICE_SERVER")
    game = GAME_AT[table]
    flags = [] if GAMES[game]["hosted"] else ["--server", upgraded.address]
    clients = []
    for name, answers in moves.items():
        clients.append(Client("resume", "--name", name, *flags))
        clients[-1].answer("Round 1", answers)
    for client in clients:
        assert client.finish() == 0, client.err.text
        assert "2 rolls verified" in client.err.text
    events, stored = stored_events(game, *flags), GAMES[game]["events"]
    assert events[:len(stored)] == stored and events[-1]["type"] == "game_over"


def test_the_bots_of_1_1_play_on(upgraded):
    gus = upgraded.start("resume", "--name", "Gus")
    gus.answer("You hold 6", "c\nc\nc\nc")
    gus.out.expect("Continue")

    [token] = [game["token"] for game in GAMES.values() if "token" in game]
    hal = upgraded.connect()
    hal.do(type="resume", token=token, rules=BLUFF)
    commit, share, *_ = chain("1" * 64)
    hal.do(type="ante", round=1, commit=commit)
    hal.do(type="reveal", round=1, roll=1, share=share)
    hal.expect(type="prompt", ask="act")  # so the bot's share opened its stored commit


@pytest.mark.parametrize("run", ["craps", "strategy", "sweep"])
def test_the_parts_of_1_1_merge_into_its_whole_run(run):
    shards = CASES / "release-1.1" / "shards"
    merged = dice("merge", "--json", *shards.glob(f"{run}-*.part"))
    assert merged.returncode == 0, merged.stderr
    today, then = ([json.loads(line) for line in text.splitlines()]
                   for text in (merged.stdout, (shards / f"{run}.json").read_text()))
    assert_holds(today, then, {})


@pytest.mark.parametrize("command, code, guests, is_blamed", [
    (["strategy", "pass-line"], "bad_request", False, True),
    (["trip", "--bankroll", 100], "unknown_type", False, True),
    (["strategy", "pass-line"], "busy", False, False),
    (["strategy", "pass-line"], "bad_request", True, False),
])
def test_a_released_server_that_does_not_understand_is_called_older(command, code, guests,
                                                                    is_blamed):
    said = [{"type": "welcome", "protocol": 1, **({"guests": True} if guests else {})},
            {"type": "error", "code": code, "message": "No"}]
    with Reciter("".join(json.dumps(message) + "\n" for message in said).encode()) as server:
        done = server.run(*command)
    assert done.returncode == 1 and "dice: No\n" in done.stderr
    assert ("older release" in done.stderr) == is_blamed
