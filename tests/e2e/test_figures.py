"""The table of figures: every format shows the same ones, and they answer the question asked."""

import csv
import hashlib
import json
import re
import shlex

import pytest
from harness import dice

MOLLY = "three-point-molly --bankroll 500 --goal 700 --rolls 400"


@pytest.fixture
def run(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, status=0, **texts):
        for name, text in texts.items():
            (tmp_path / name).write_text(text)
        done = server.run("strategy", *shlex.split(command))
        assert done.returncode == status, done.stderr
        return done

    return run


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_every_format_has_every_figure(server, run):
    strategies = [{"name": "a", "text": "pass 10"}]
    figures = server.connect().do(type="strategy", strategies=strategies, trials=1)["figures"]
    command = "stops --bankroll 100 --goal 160 --rolls 60"
    texts = [run(f"{command} {how}", stops="pass 20\nfield 5\nquit when 40 up or 80 down\n").stdout
             for how in ("--trials 500 --seed 1", "--exact")]
    [row] = csv.DictReader(run(f"{command} --trials 500 --csv").stdout.splitlines())
    for figure in figures:
        assert figure["label"] in "".join(texts) or figure["path"] in ("broke_bank", "unresolved")
        assert figure["path"].replace("percentiles.", "p").replace(".", "_p") in row
    ranked = [figure["rank_by"] for figure in figures if figure["rank_by"]]
    listed = re.search(r"takes (.*), not", run("pass-line --rank-by x", status=2).stderr)[1]
    assert re.findall(r"\w+", listed.replace(" or ", " ")) == ranked


def test_leaving_with_the_goal_is_counted_from_final_wealth(run):
    command = f"{MOLLY} --trials 3000 --seed 1"
    [answer] = lines(run(f"{command} --json"))
    evenings = lines(run(f"{command} --json --each-evening"))
    leaves = sum(evening["wealth"] >= 70000 for evening in evenings) / 3000
    assert answer["leaves_with_goal"] == leaves
    assert (answer["leaves_with_goal"], answer["reached"]) == pytest.approx((0.39, 0.69), abs=0.025)
    assert answer["margins"]["leaves_with_goal"] == pytest.approx(
        1.96 * answer["leaves_with_goal_error"], rel=0.02)
    assert re.search(r"Leaves with the goal +\d+\.\d%\n  95% interval .*\nReaches the goal",
                     run(command).stdout)
    assert "leaves_with_goal" not in lines(run("pass-line --trials 5 --json"))[0]


@pytest.mark.parametrize("how", ["--exact", "--trials 4000 --seed 1"])
def test_a_ranking_by_leaving_prefers_the_system_that_keeps_the_money(run, how):
    command = f"comes pass-line --bankroll 60 --goal 80 --rolls 100 {how} --json"
    comes = "pass 10\ncome 10 while fewer than 2 come bets\n"
    first, second = lines(run(f"{command} --rank-by leaves", comes=comes))
    assert (first["name"], second["name"], second["within_noise"]) == ("pass-line", "comes", False)
    assert second["leaves_with_goal"] < second["reached"] - 0.1
    if how == "--exact":
        assert second["leaves_with_goal"] == pytest.approx(
            sum(p for wealth, p in second["distribution"] if wealth >= 8000))
    assert "ranking by leaves needs a goal" in run("pass-line --rank-by leaves", status=2).stderr


def as_release_1_1(line):
    part = json.loads(line)
    del part["reply"]["part_shares"]
    text = ",".join(json.dumps(part[name], sort_keys=True, separators=(",", ":"))
                    for name in ("request", "reply"))
    return json.dumps({**part, "sha256": hashlib.sha256(text.encode()).hexdigest()})


@pytest.mark.parametrize("command, can_recount", [
    (f"{MOLLY} --trials 500", True),
    # So many results that some share a bin, with values on both sides of the goal.
    ("spread --bankroll 100000 --goal 150000.01 --rolls 12 --trials 100000", False),
])
@pytest.mark.heavy
def test_shards_count_who_leaves_with_the_goal(run, command, can_recount):
    command += " --seed 1"
    spread = ("field the smaller of 23.7% of wealth and (goal - wealth)\n"
              "any-seven 0.01\nhorn 0.04\nhop 2 3 for 1% of cash\n")
    [whole] = lines(run(f"{command} --json", spread=spread))
    parts = [run(f"{command} --shard {part}/2").stdout for part in (1, 2)]
    assert lines(dice("merge", "--json", "-", input="".join(parts))) == [whole]
    [older] = lines(dice("merge", "--json", "-", input="\n".join(map(as_release_1_1, parts))))
    assert older["leaves_with_goal"] == (whole["leaves_with_goal"] if can_recount else None)


def test_a_result_does_not_depend_on_its_companions(run):
    terms = "--bankroll 20000 --goal 40000 --trials 4 --seed 1 --json"
    [alone] = lines(run(f"flat {terms}", flat="pass 10\n"))
    beside = lines(run(f"flat hammerlock press-and-regress {terms}"))[0]
    for answer in (alone, beside):
        del answer["differences"], answer["histogram"]
    assert beside == alone and alone["rolls_played"]["95"] > 300000


@pytest.mark.parametrize("how", ["--exact", "--trials 200 --seed 1"])
def test_a_strategy_that_never_bets_says_so_and_is_not_ranked(run, how):
    terms = f"--table-min 15 --bankroll 60 --rolls 30 {how}"
    ranked = lines(run(f"small pass-line {terms} --rank-by ruined --json", small="pass 10\n"))
    assert [(answer["name"], answer["rank"], answer["never_bets"]) for answer in ranked] == [
        ("pass-line", 1, False), ("small", None, True)]
    text = run(f"small pass-line {terms} --rank-by ruined").stdout
    assert "small never bets on these terms, and is not ranked." in text
    assert re.search(r"\n +- +small ", text) and "is that of pass-line" in text
    assert "small beats" not in run(f"small pass-line {terms}").stdout
    assert "small never bets on these terms." in run(f"small {terms}").stdout
    sweep = run(f"sized {terms} --vary size=5,10,15 --vary rolls=5,6",
                sized="size starts at 5\npass size\n").stdout
    assert "4 combinations never bet" in sweep and re.search(r"with size=15", sweep)
    assert "The best" not in run(f"sized {terms} --vary size=5,10").stdout


def test_a_strategy_that_uses_the_goal_needs_one(run):
    refused = run("aim", status=1, aim="pass goal - wealth\n")
    assert "aim uses the goal, but the evening has none" in refused.stderr
    assert len(lines(run("aim --vary goal=1100,1200 --exact --json"))) == 2


def test_many_growing_names_are_blamed_for_a_refusal_of_exact(run):
    names = [f"n{letter}x" for letter in "abcdefghijklmnopqrst"]
    totals = [2, 3, 4, 5, 6, 8, 9, 10, 11, 12]
    text = "".join(f"{name} starts at 1\nwhen {totals[i % 10]} is rolled"
                   f"{' and the point is on' * (i > 9)}: add 1 to {name}\n"
                   for i, name in enumerate(names))
    text += f"pass 10\ncome 10\nquit when {' + '.join(names)} is over 900\n"
    assert "the combination of the names" in run("names --exact", status=1, names=text).stderr


def test_an_exact_answer_says_how_long_evenings_last(run):
    """All is bet on one roll of the field, again and again: 20 rolls in 36 end the evening."""
    [answer] = lines(run("plunge --rolls 6 --exact --json", plunge="field cash\n"))
    assert answer["rolls_played"] == {
        percent: next((n for n in range(7) if 1 - (16 / 36)**n >= int(percent) / 100), 6)
        for percent in answer["percentiles"]}
    [at_once] = lines(run("plunge --bankroll 5 --goal 5 --exact --json"))
    assert set(at_once["rolls_played"].values()) == {0}


def test_hours_and_pace_give_the_rolls(run):
    for flags, rolls in [("--hours 4", 400), ("--hours 2.5 --pace 61", 153), ("--pace 60", 120),
                         ("--hours 1,5 --goal 9000", 150)]:
        [answer] = lines(run(f"pass-line --bankroll 5000 {flags} --trials 1 --json"))
        assert answer["rolls"] == rolls
    assert "of 400 rolls (4 hours), from" in run("pass-line --hours 4 --trials 1").stdout
    for flags, words in [("--hours 4 --rolls 5", "choose one of --hours and --rolls"),
                         ("--hours 0", "--hours must be from 0.01 to 1000"),
                         ("--hours four", "--hours takes a number such as 4 or 2.5")]:
        assert words in run(f"pass-line {flags}", status=2).stderr


@pytest.mark.parametrize("flags, fields, words", [
    ("--bankroll 500 --goal 200", {"bankroll": 50000, "goal": 20000},
     " includes the bankroll, and you start with $500.00: to win $200.00, give $700.00"),
    ("--bankroll 20 --table-min 25", {"bankroll": 2000, "house": {"minimum": 2500}},
     " is $25.00, which is more than the bankroll of $20.00"),
])
def test_nonsense_gets_a_sentence(server, run, flags, fields, words):
    assert flags.split()[2] + words in run(f"pass-line {flags} --trials 1").stderr
    strategies = [{"name": "a", "text": "pass 25"}]
    reply = server.connect().do(type="strategy", strategies=strategies, trials=1, **fields)
    assert words in reply["remark"]


def test_the_fan_has_the_percentiles_of_the_evenings_on_their_way(server):
    """The field leaves nothing to play out, so a short evening ends where a long one passes."""
    peer = server.connect()

    def ask(text="field 25", **fields):
        return peer.do(type="strategy", strategies=[{"name": "a", "text": text}], bankroll=20000,
                       trials=1000, seed="5", **fields)["strategies"][0]

    fan = ask(rolls=80, fan=True)["fan"]
    assert fan["evenings"] == 1000 and fan["rolls"] == list(range(0, 81, 2))
    for step in (1, 17, 40):
        ends = ask(rolls=fan["rolls"][step])["percentiles"]
        assert all(line[0] == 20000 and line[step] == ends[percent]
                   for percent, line in fan["percentiles"].items())
    bold = ask("pass 50", goal=40000, fan=True)
    assert bold["fan"]["rolls"][-1] == bold["rolls_played"]["95"]
