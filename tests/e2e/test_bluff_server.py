"""The bluff rules, over the wire."""

import json

import pytest
from bluff_players import BLUFF, BluffTable, chain, hands
from harness import dice

BOTH = ["classic", "bluff"]


def test_known_keys_give_known_dice(server):
    table = BluffTable(server)
    table.keys = ["1" * 64, "2" * 64]
    table.play("cc/cc").show()
    assert table.players[0].expect(type="shown")["dice"] == [[6, 5], [3, 6]]
    settled = table.settled()
    assert (settled["totals"], settled["winner"], settled["balances"]) == (
        [11, 9], 1, [10100, 9900])


def test_rounds_follow_the_formula_and_the_first_to_act_alternates(server):
    table = BluffTable(server, cents=(100000, 100000), ante=25)
    balances = [100000, 100000]
    for history, antes in [("cc/cc", 1), ("rc/cc", 3), ("crrc/rc", 9), ("rrc/crrc", 13)] * 5:
        table.play(history).show()
        first = table.players[0].expect(ask="act", round=table.round)
        assert (first["seat"], first["to_call"], first["actions"]) == (
            2 - table.round % 2, 0, ["call", "raise"])
        held = hands(table.round, table.keys)
        assert table.players[0].expect(type="shown")["dice"] == held
        lead = sum(held[0]) - sum(held[1])
        gain = 25 * antes * ((lead > 0) - (lead < 0))
        balances = [balances[0] + gain, balances[1] - gain]
        assert table.settled()["balances"] == balances
        table.go_on()


@pytest.mark.parametrize("history, winner, cents", [
    ("rf", 1, 100), ("crf", 2, 100), ("rrf", 2, 300), ("rc/rrf", 2, 700), ("cc/crrf", 1, 500)])
def test_a_fold_loses_what_was_put_in_and_shows_nothing(server, history, winner, cents):
    table = BluffTable(server).play(history)
    settled = table.settled()
    assert (settled["winner"], settled["cents"], settled["forfeit"]) == (winner, cents, True)
    assert "totals" not in settled
    assert table.players[0].refusal(type="show", round=1, key=table.keys[0]) == "out_of_turn"


@pytest.mark.parametrize("history, letter", [("", "f"), ("c", "f"), ("rr", "r"), ("cc/crr", "r")])
def test_an_action_that_is_not_allowed(server, history, letter):
    table = BluffTable(server).play(history)
    assert table.actor.refusal(**table.act_request(letter)) == "out_of_turn"
    table.act("c")


def test_a_move_that_is_sent_again_does_not_count_twice(server):
    table = BluffTable(server).play("")
    first, request = table.actor, table.act_request("r")
    table.act("rr")
    assert first.refusal(**{**request, "action": "call"}) == "out_of_turn"
    assert first.refusal(type="wager", round=1, roll=1, cents=0) == "out_of_turn"


def test_only_the_next_link_of_the_chain_is_taken(server):
    table = BluffTable(server).ante()
    links, player = chain(table.keys[0]), table.players[0]
    assert player.refusal(type="reveal", round=1, roll=1, share=links[2]) == "bad_share"
    assert player.refusal(type="reveal", round=1, roll=2, share=links[2]) == "out_of_turn"
    table.reveal(1).act("cc").reveal(2).act("cc")
    assert player.refusal(type="show", round=1, key=table.keys[1]) == "bad_share"


@pytest.mark.parametrize("short, history, paid", [
    (40, "/", []), (100, "/", []), (250, "rc/", [150, 150]), (450, "rrc/", [200, 350, 150]),
    (450, "rc/rc", [200, 200, 150, 150])])
def test_nobody_puts_in_more_than_the_smaller_balance(server, short, history, paid):
    table = BluffTable(server, cents=(10000, short)).play(history).show()
    assert table.settled()["cents"] in (0, short)
    events = table.players[0].events
    assert [e["cents"] for e in events if e["type"] == "anted"] == [min(short, 100)] * 2
    assert [e["cents"] for e in events if e["type"] == "acted"] == paid
    assert all(e["actions"] == ["fold", "call"] for e in events if e.get("to_call") == 150)


STAGES = {
    "one ante": lambda t: t.ante([1]),
    "no share": lambda t: t.ante(),
    "1 shared": lambda t: t.ante().reveal(1, [1]),
    "1 to act": lambda t: t.play("rc/"),
    "no key": lambda t: t.play("rc/cc"),
    "1 showed": lambda t: t.play("rc/cc").show([1]),
}


@pytest.mark.parametrize("stage, leaver, winner, cents", [
    ("one ante", 1, None, 0), ("one ante", 2, None, 0), ("no share", 1, 2, 100),
    ("1 shared", 1, 2, 100), ("1 shared", 2, 1, 100), ("1 to act", 1, 2, 300),
    ("1 to act", 2, 1, 300), ("no key", 2, 1, 300), ("1 showed", 2, 1, 300)])
def test_leaving_is_a_fold_at_once(server, stage, leaver, winner, cents):
    table = STAGES[stage](BluffTable(server))
    table.players[leaver - 1].do(type="leave")
    settled = table.settled(3 - leaver)
    assert (settled["winner"], settled["cents"]) == (winner, cents)
    assert table.players[2 - leaver].expect(type="game_over")["seat"] == leaver


def test_a_seat_that_has_sent_its_key_cannot_fold(server):
    table = BluffTable(server)
    table.keys = ["1" * 64, "2" * 64]
    STAGES["1 showed"](table).players[0].do(type="leave")
    assert table.show([2]).settled(2)["balances"] == [10300, 9700]


@pytest.mark.parametrize("stage", STAGES)
def test_a_restart_loses_nothing_and_holds_no_key_early(start_server, restart, tmp_path, stage):
    server = start_server("--db", tmp_path / "games.db")
    table = STAGES[stage](BluffTable(server))
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("games.db*"))
    assert [key.encode() in stored for key in table.keys] == [stage == "1 showed", False]
    table.resume(restart(server))
    assert table.players[0].seat["rules"] == "bluff"
    if stage in ("one ante", "no share", "1 shared"):
        table.ante([2] if stage == "one ante" else [])
        table.reveal(1, [2] if stage == "1 shared" else [1, 2]).act("rc").reveal(2)
    table.act("" if stage in ("no key", "1 showed") else "cc")
    table.show([2] if stage == "1 showed" else [1, 2])
    assert table.players[1].expect(type="shown")["dice"] == hands(1, table.keys)


def test_a_client_that_names_no_rules_never_meets_bluff(server):
    public = server.connect().join(rules=BLUFF, ante=250)
    seat = BluffTable(server).players[0].seat
    other = server.connect()
    assert other.welcome["rules"] == [*BOTH, "craps"]
    for request in [dict(type="join", table="t"), dict(type="watch", table="t"),
                    dict(type="join", table=public.seat["table"]),
                    dict(type="history", game=seat["game"]),
                    dict(type="resume", token=seat["token"])]:
        assert other.refusal(**request) == "wrong_rules"
    assert other.do(type="tables")["tables"] == []
    assert "rules" not in other.join().seat and other.seat["seat"] == 1
    listed = other.do(type="tables", rules=BOTH)["tables"]
    assert [(item.get("rules"), item.get("ante")) for item in listed] == [
        ("bluff", 250), (None, None)]
    matched = server.connect().join(rules=["poker", *BOTH], ante=5)
    assert (matched.seat["game"], matched.seat["ante"]) == (public.seat["game"], 250)
    assert [matched.expect(type="seated").get("ante") for _ in range(2)] == [250, None]


@pytest.mark.parametrize("fields", [
    dict(rules=[]), dict(rules="bluff"), dict(rules=["poker"]), dict(rules=["bluff", 1]),
    dict(rules=BLUFF, ante=0), dict(rules=BLUFF, ante=100000001)])
def test_bad_rules_and_antes(server, fields):
    assert server.connect().refusal(type="join", **fields) == "bad_request"


def test_scripted_dice_do_not_apply_and_the_record_verifies(start_server):
    server = start_server("--scripted-dice", "1,1")
    table = BluffTable(server).play("rc/cc").show()
    table.players[1].do(type="leave")
    table.players[0].expect(type="game_over")
    record = "\n".join(map(json.dumps, table.players[0].events))
    assert dice("verify", "-", input=record).returncode == 0
