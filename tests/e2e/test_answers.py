"""Exact answers, goals, and the figures that come with a sampled answer."""

import json
import math

import pytest
from harness import CASES, SOURCE, VALIDATORS

READY = {path.stem: path.read_text() for path in sorted(SOURCE.glob("strategies/*.craps"))}
WIN = 244 / 495


@pytest.fixture
def answer(server):
    peer = server.connect()

    def answer(text, **fields):
        reply = peer.do(type="strategy", strategies=[{"name": "test", "text": text}], **fields)
        return reply["strategies"][0]

    return answer


def test_seeds_give_what_release_1_0_gave(server):
    """Save for its wrong answers: the edge's error, and not counting all at $0 as ruined.
    It did not yet warn of a line that has another reading."""
    peer = server.connect()
    for line in (CASES / "strategy-seeds-1.0.jsonl").read_text().splitlines():
        case = json.loads(line)
        then, now = case["summary"], peer.do(**case["request"])["strategies"][0]
        del then["edge_error"]
        now["warnings"] = [each for each in now["warnings"] if each["reason"] != "other_reading"]
        if then["worst"] == 0:
            assert then.pop("ruined") <= now["ruined"], then["name"]
            del then["rolls_to_ruin"]
        assert {field: now[field] for field in then} == then


@pytest.mark.parametrize("text, reached", [
    ("pass 10", 1 / (1 + (251 / 244)**30)), ("pass cash", WIN)])
def test_the_chance_to_double_300(answer, text, reached):
    exact = answer(text, bankroll=30000, goal=60000, exact=True)
    assert exact["distribution"] == [[0, pytest.approx(1 - reached, abs=1e-10)],
                                     [60000, pytest.approx(reached, abs=1e-10)]]
    assert (exact["reached"], exact["ruined"]) == pytest.approx((reached, 1 - reached), abs=1e-10)
    assert exact["edge"] == pytest.approx(7 / 495) and exact["unresolved"] < 1e-9
    sampled = answer(text, bankroll=30000, goal=60000, trials=1000, seed="1")
    assert abs(sampled["reached"] - reached) < 3 * sampled["reached_error"] < 0.05
    assert sampled["unfinished"] == 0 and sampled["bankroll_needed"] is None


def test_a_one_roll_bet_is_binomial(answer):
    exact = answer("any-seven 1", rolls=60, exact=True)
    chances = dict(exact["distribution"])
    for wins in range(61):
        expected = math.comb(60, wins) * 5**(60 - wins) / 6**60
        assert chances.pop(100000 + 500 * wins - 6000, 0) == pytest.approx(expected, abs=1e-15)
    assert not chances


def test_shooters_make_points_geometrically(answer):
    """A shooter goes on to another come-out after all but a seven-out, which 196 in 495 end in."""
    exact = answer("pass 10", shooters=3, bankroll=10**6, exact=True)
    assert exact["wagered"] == pytest.approx(3 * 1000 * 495 / 196)
    assert exact["mean"] - 10**6 == pytest.approx(-3 * 1000 * 7 / 196)


def test_bets_are_played_out_after_the_limit_and_the_goal(answer):
    assert answer("pass 10", rolls=1, exact=True)["ahead"] == pytest.approx(WIN)
    with_odds = answer(READY["pass-line-odds"], shooters=1, bankroll=10**6, exact=True)
    assert with_odds["edge"] == pytest.approx(0.00374, abs=5e-6)
    touched = answer("pass 50\nfield 10", bankroll=6000, goal=7000, rolls=1, exact=True)
    assert touched["reached"] == pytest.approx(18 / 36)  # a 7 or 11, or a field that sets a point
    assert touched["reached"] + touched["unfinished"] + touched["ruined"] == pytest.approx(1)


@pytest.mark.parametrize("terms", [{"rolls": 24}, {"shooters": 1, "goal": 30000}])
@pytest.mark.heavy
def test_every_ready_strategy_samples_to_its_exact_answer(answer, terms):
    for name, text in READY.items():
        exact = answer(text, bankroll=20000, exact=True, **terms)
        sampled = answer(text, bankroll=20000, trials=8000, seed="2", **terms)
        wealths, chances = zip(*exact["distribution"])
        assert list(wealths) == sorted(set(wealths)) and exact["unresolved"] < 1e-9
        assert sum(chances) + exact["unresolved"] == pytest.approx(1, abs=1e-12)
        assert abs(exact["mean"] - sampled["mean"]) < 4 * sampled["mean_error"], name
        for share in {"ahead", "ruined", "quit", "reached", "unfinished"} & exact.keys():
            error = math.sqrt(exact[share] * (1 - exact[share]) / 8000)
            assert abs(exact[share] - sampled[share]) <= 4 * error + 1 / 8000, (name, share)


def test_a_player_who_stops_betting_does_not_wait_for_the_goal(answer):
    for how in ({"exact": True}, {"trials": 3000, "seed": "1"}):
        stuck = answer("pass 10 if cash is at least 10", bankroll=1500, goal=2500, **how)
        assert stuck["unfinished"] == pytest.approx(1 - WIN, abs=0.03) and stuck["ruined"] == 0
    assert stuck["rolls_played"]["99"] < 100


@pytest.mark.parametrize("lines, cause", [
    ("n starts at 1\nset n to n * 13 + the last roll\nfield 5 if n is 77", "set on line 2"),
    ("seen is the list 1\nappend the last roll to seen", "a list")])
@pytest.mark.heavy
def test_a_strategy_too_large_is_refused_with_its_cause(server, lines, cause):
    refusal = server.connect().ask(
        type="strategy", strategies=[{"name": "wild", "text": "pass 10\n" + lines}], exact=True)
    assert refusal["code"] == "too_large"
    assert all(words in refusal["message"] for words in ("wild", cause, "Sample it"))


def test_quitting_is_at_a_win_or_a_loss_limit(answer):
    for how, within in (({"exact": True}, 1e-9), ({"trials": 4000, "seed": "1"}, 0.03)):
        stops = answer("pass 10\nquit when $10 up or $20 down", rolls=2000, **how)
        win = (1 - (251 / 244)**2) / (1 - (251 / 244)**3)
        limits = stops["win_limit"], stops["loss_limit"]
        assert limits == pytest.approx((win, 1 - win), abs=within)
        assert stops["quit"] == pytest.approx(1)


def test_an_exact_answer_reports_progress_and_can_be_cancelled(server):
    peer = server.connect()
    peer.send(type="strategy", strategies=[{"name": "long", "text": "pass 1"}], exact=True,
              rolls=10**6, id=1)
    assert peer.expect(type="progress")["total"] == 100
    peer.send(type="cancel", id=2)
    assert {reply["id"]: reply.get("code") for reply in (peer.reply(), peer.reply())} == {
        1: "cancelled", 2: None}


def test_percentiles_tell_close_results_apart(answer):
    hops = [f"hop {a} {b} {500 if a == b else 1000}" for a in range(1, 7) for b in range(a, 7)]
    terms = {"bankroll": 10**9, "house": {"hop": [15, 31]}, "rolls": 50}
    text = "\n".join([*hops, "pass 1"])
    sampled = answer(text, trials=4000, seed="1", **terms)["percentiles"]
    exact = answer(text, exact=True, **terms)["percentiles"]
    assert len(set(sampled.values())) >= 7
    assert all(abs(sampled[percent] - exact[percent]) <= 100 for percent in exact)


@pytest.mark.heavy
def test_the_command_line(server):
    doubling = ["pass-line", "--bankroll", 300, "--goal", "$600"]
    assert "29.974%" in server.run("strategy", *doubling, "--exact").stdout
    line = json.loads(server.run("strategy", *doubling, "--exact", "--json").stdout)
    VALIDATORS["strategy_summary"].validate(line)
    assert line["exact"] and not {"seed", "trials", "mean_error"} & line.keys()
    replay = server.run("strategy", "pass-line", "--goal", 1010, "--dice", "-", input="34 34")
    assert "The goal is reached" in replay.stdout and "wealth $1,010.00" in replay.stdout
    assert "give $1,200.00" in server.run("strategy", "pass-line", "--goal", 200, "--exact").stderr
    refused = server.run("strategy", "pass-line", "--exact", "--seed", 1)
    assert (refused.returncode, refused.stderr) == (2, "dice: choose one of --exact and --seed\n")
