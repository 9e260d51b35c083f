"""The ready strategies at tables of any minimum, and the values that let them adapt."""
import json

import pytest
from harness import CASES, SOURCE

READY = {path.stem: path.read_text() for path in sorted((SOURCE / "strategies").glob("*.craps"))}
FIXED = json.loads((CASES / "release-1.1" / "ready-strategies.json").read_text())
SMALLEST_STAKE = {"iron-cross": 500, "inside-regression": 500,
                  "place-6-and-8": 1200, "press-and-regress": 1200}


def summary(peer, text, **fields):
    asked = {"seed": "1", "trials": 100, **fields}
    reply = peer.do(type="strategy", strategies=[{"name": "test", "text": text}], **asked)
    return reply["strategies"][0]


def figures(answer):
    return {name: value for name, value in answer.items() if name != "warnings"}


def test_results_stay_as_they_were_where_no_stake_is_under_the_minimum(server):
    peer = server.connect()
    assert FIXED.keys() == READY.keys()
    for name, text in READY.items():
        limits = {"minimum": SMALLEST_STAKE.get(name, 1000), "maximum": 5000, "chip": 100}
        for terms in [{}, {"bankroll": 9000, "house": {"crapless": True}}, {"house": limits}]:
            now, then = summary(peer, text, **terms), summary(peer, FIXED[name], **terms)
            assert figures(now) == figures(then), name


def test_every_stake_grows_in_proportion_to_a_higher_minimum(server):
    peer = server.connect()
    for name, text in READY.items():
        house = {"minimum": 3 * SMALLEST_STAKE.get(name, 1000)}
        usual, tripled = summary(peer, text), summary(peer, text, house=house, bankroll=300000)
        for figure in ["mean", "wagered", "worst", "best"]:
            assert tripled[figure] == pytest.approx(3 * usual[figure]), name


@pytest.mark.parametrize("minimum", [700, 1500, 2500])
def test_no_line_is_refused_or_paid_unevenly_at_any_minimum(server, minimum):
    peer = server.connect()
    for name, text in READY.items():
        answer = summary(peer, text, house={"minimum": minimum, "chip": 100}, bankroll=10**9)
        assert answer["wagered"] > 0 and answer["warnings"] == [], name


def test_each_has_a_stake_to_vary(server):
    done = server.run("strategy", *READY, "--vary", "stake=30,60", "--trials", 20, "--seed", 1,
                      "--json", "--bankroll", 10**6)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(answers) == 2 * len(READY), done.stderr
    for name in READY:
        assert len({answer["wagered"] for answer in answers if answer["name"] == name}) == 2, name


@pytest.mark.parametrize("text, same", [
    ("pass the table minimum", "pass 15"),
    ("pass 2 times table min", "pass 30"),
    ("pass (goal - bankroll) / 10", "pass 20"),
    ("goal starts at 25\npass goal", "pass 25"),
])
def test_the_minimum_and_the_goal_are_values(server, text, same):
    peer = server.connect()
    terms = {"house": {"minimum": 1500}, "goal": 120000, "rolls": 100}
    assert summary(peer, text, **terms)["mean"] == summary(peer, same, **terms)["mean"]


@pytest.mark.parametrize("text, line, message", [
    ("place 6 for $15", 1,
     "$15.00 on place 6 cannot be paid evenly: that takes a multiple of $6.00, such as $18"),
    ("size starts at 12\nplace 4 for size", 2,
     "$12.00 on place 4 cannot be paid evenly: that takes a multiple of $5"),
    ("place 5 for $10\nwhen place 5 wins: move it to the 8", 2,
     "$10.00 on place 8 cannot be paid evenly"),
    ("place 6 for $12\nwhen place 6 wins: press it by $5", 2,
     "$5.00 on place 6 cannot be paid evenly"),
    ("place 5 for $10\nwhen place 5 wins: move it to the 9", None, None),
    ("place 5 for $10\nafter a win: press everything by $5", None, None),
])
def test_a_place_bet_that_cannot_be_paid_evenly_gets_a_remark(server, text, line, message):
    warnings = summary(server.connect(), text)["warnings"]
    remarks = [warning for warning in warnings if warning["reason"] == "uneven_amount"]
    assert [remark["line"] for remark in remarks] == ([line] if line else [])
    assert all(remark["message"].startswith(message) for remark in remarks)


@pytest.mark.parametrize("text, place", [("pass 10; field 10", "line 1\n"),
                                         ("pass 10\nfield 10; place 6 for 12", "lines 1, 2\n")])
def test_a_line_that_is_short_of_cash_is_named_once(server, tmp_path, text, place):
    (tmp_path / "s").write_text(text)
    done = server.run("strategy", tmp_path / "s", "--bankroll", 45, "--trials", 200, "--seed", 1)
    assert place in done.stdout + done.stderr
