"""What each request does. The harness checks all of this traffic against the schema."""

import json
import socket

import jsonschema
import pytest
from harness import VALIDATORS, fair_dice, play_round, sha256

NO = {"continue": False}


def test_a_game_is_one_list_of_events_for_players_watchers_and_history(start_server):
    server = start_server("--scripted-dice", "3,5,6,1")
    first, second = server.game(cents=(5500, 3500))
    assert first.welcome["scripted_dice"]
    watcher = server.connect()
    watcher.do(type="watch", table="T")
    for roll, wagers in ((1, (550, 950)), (2, (100, 2000))):
        for player, cents in zip((first, second), wagers):
            player.do(type="wager", round=1, roll=roll, cents=cents)
    second.do(type="vote", round=1, **NO)
    for peer in (first, second, watcher):
        ending = peer.expect(type="game_over")
        assert (ending["reason"], ending["seat"], ending["balances"]) == ("left", 2, [8450, 550])
    assert first.events == second.events == watcher.events == watcher.history(first.seat["game"])
    assert [event["seq"] for event in first.events] == list(range(1, len(first.events) + 1))
    assert [event["type"] for event in first.events] == (
        "seated seated brought brought round_started prompt wagered wagered rolled "
        "prompt wagered wagered rolled settled prompt voted game_over").split()


def test_the_schema_can_refuse():
    with pytest.raises(jsonschema.ValidationError):
        VALIDATORS["brought"].validate({"type": "brought", "seq": 1, "seat": 3, "cents": 0})


@pytest.mark.parametrize("shares", [(None, None), ("a" * 64, None), ("a" * 64, "b" * 64)])
def test_rolls_follow_the_formula(server, shares):
    players = server.game()
    commit = players[0].events[-1]["commit"]
    for player, share in zip(players, shares):
        player.do(type="wager", round=1, roll=1, cents=1, **({"commit": sha256(share)} if share else {}))
    for player, share in zip(players, shares):
        wrong = player.refusal(type="reveal", round=1, roll=1, share="c" * 64)
        assert wrong == ("bad_share" if share else "out_of_turn")
        if share:
            player.do(type="reveal", round=1, roll=1, share=share)
    rolled = players[0].expect(type="rolled")
    assert sha256(rolled["secret"]) == commit
    assert rolled["shares"] == list(shares)
    assert rolled["dice"] == fair_dice(rolled["secret"], shares)
    assert rolled["secret"] not in json.dumps(players[0].events[:rolled["seq"] - 1]) + server.log


def test_a_share_is_not_taken_before_both_wagers(server):
    first, _ = server.game()
    first.do(type="wager", round=1, roll=1, cents=1, commit=sha256("a" * 64))
    assert first.refusal(type="reveal", round=1, roll=1, share="a" * 64) == "out_of_turn"


def test_strangers_are_matched_and_named_tables_are_private(server):
    private = server.connect().join(table="Secret")
    first = server.connect().join(name="Zoë")
    listing = private.do(type="tables")["tables"]
    assert listing == [{"table": first.seat["table"], "players": 1, "round": 0, "names": ["Zoë", None]}]
    second, third, friend = server.connect().join(), server.connect().join(), server.connect()
    assert (second.seat["game"], second.seat["seat"]) == (first.seat["game"], 2)
    assert third.seat["seat"] == 1
    assert friend.join(table="sECRET").seat["game"] == private.seat["game"]
    assert server.connect().refusal(type="join", table="secret") == "table_full"
    assert friend.refusal(type="join") == "already_seated"


def test_a_name_is_free_again_and_a_connection_may_join_again(server):
    first, second = server.game()
    game = first.seat["game"]
    first.do(type="leave")
    second.expect(type="left", seat=1)
    second.do(type="leave")
    assert second.join(table="t").seat["game"] != game
    assert first.do(type="history", game=game)["events"][-1]["type"] == "game_over"
    assert "left" not in [event["type"] for event in first.events]


def test_tables_are_listed_in_pages(server):
    peers = [server.connect().join() for _ in range(2 * 101)]
    page = peers[0].do(type="tables")
    rest = peers[0].do(type="tables", after=page["after"])
    assert (page["more"], rest["more"]) == (True, False)
    assert [row["table"] for row in page["tables"] + rest["tables"]] == [
        peer.seat["table"] for peer in peers[::2]]


@pytest.mark.heavy
def test_history_is_whole_from_any_point(server):
    players = server.game()
    for number in range(1, 51):
        play_round(players, number)
    players[0].expect(type="prompt", round=51)
    events, game = players[0].events, players[0].seat["game"]
    assert players[1].history(game) == events
    for after in (1, 255, 256, 257, len(events) - 1, len(events), 10**9):
        page = players[1].do(type="history", game=game, after=after)
        assert page["events"] == events[after:after + len(page["events"])]
        assert page["more"] == (after + len(page["events"]) < len(events))
        assert page["events"] or after >= len(events)


@pytest.mark.parametrize("line, code", [
    ('hello', "bad_request"),
    ('{"type":"ping"} x', "bad_request"),
    ('{"TYPE":"ping"}', "bad_request"),
    ('{"type":"ping","id":"1"}', "bad_request"),
    ('{"type":"bring","cents":1,"cents":2}', "bad_request"),
    ('{"type":"bring","cents":1.5}', "bad_request"),
    ('{"type":"bring","cents":1e999}', "bad_request"),
    ('{"type":"wager","round":1,"roll":3,"cents":1}', "bad_request"),
    ('{"type":"wager","round":1,"roll":1,"cents":1,"commit":"ABC"}', "bad_request"),
    ('{"type":"vote","round":1,"continue":"yes"}', "bad_request"),
    ('{"type":"join","table":"no spaces"}', "bad_request"),
    ('{"type":"join","table":"%s"}' % ("x" * 33), "bad_request"),
    ('{"type":"join","name":"%s"}' % ("x" * 33), "too_large"),
    ('{"type":"dance"}', "unknown_type"),
    ('{"type":"bring","cents":1}', "not_seated"),
    ('{"type":"leave"}', "not_seated"),
    ('{"type":"watch","table":"none"}', "not_found"),
    ('{"type":"resume","token":"x"}', "not_found"),
    ('{"type":"history","game":"%s"}' % ("0" * 24), "not_found"),
])
def test_a_refusal_leaves_the_connection_open(server, line, code):
    peer = server.connect()
    peer.socket.sendall(line.encode() + b"\n")
    assert peer.reply()["code"] == code
    assert peer.ask(type="ping", id=7, colour="red") == {"type": "pong", "id": 7}


def test_a_refused_amount_changes_nothing(server):
    peer = server.connect().join()
    assert peer.refusal(type="bring", cents=-1) == "negative_amount"
    assert peer.refusal(type="bring", cents=10**11 + 1) == "too_large"
    assert peer.ask(type="bring", id=3)["id"] == 3
    peer.do(type="bring", cents=10**11)
    assert peer.expect(type="brought") == {"type": "brought", "seq": 2, "seat": 1, "cents": 10**11}


@pytest.mark.parametrize("piece", [1, 7, 1000])
def test_requests_may_be_split_merged_and_half_closed(server, piece):
    peer = server.connect()
    data = ('\r\n{"type":"join","id":1,"name":"é"}\r\n\n{"type":"bring","cents":5,"id":2}\n'
            '{"type":"history","game":"none","id":3}\n{"type":"ping","id":4}').encode()
    for start in range(0, len(data), piece):
        peer.socket.sendall(data[start:start + piece])
    peer.socket.shutdown(socket.SHUT_WR)
    assert [(message["type"], message.get("id")) for message in iter(peer.receive, None)] == [
        ("joined", 1), ("seated", None), ("ok", 2), ("brought", None), ("error", 3), ("pong", 4)]


def test_ipv6(start_server):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    server = start_server("--listen", "[::1]:0")
    assert server.address.startswith("[::1]:")
    assert "Game over" in server.run("local", input="1\n0\n").stdout


def test_chat_reaches_players_and_watchers_within_limits(server):
    first, second = server.game()
    watcher = server.connect()
    watcher.do(type="watch", table="t")
    first.do(type="chat", text="héllo\x1b[2J\u202e")
    for peer in (first, second, watcher):
        assert peer.expect(type="chat") == {"type": "chat", "seat": 1, "text": "héllo?[2J?"}
    assert first.refusal(type="chat", text="x" * 401) == "too_large"
    codes = [second.refusal(type="chat", text="é" * 400) for _ in range(50)]
    assert codes[:10] == [None] * 10 and "busy" in codes


def test_a_watcher_can_change_nothing(server):
    first, _ = server.game()
    watcher = server.connect()
    watcher.do(type="watch", table="t")
    assert watcher.refusal(type="wager", round=1, roll=1, cents=1) == "not_seated"
    watcher.do(type="leave")
    assert first.history(first.seat["game"]) == first.events
