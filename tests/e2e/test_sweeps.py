"""--vary, --rank-by and --each-evening."""

import csv
import io
import json
import re
import statistics

import pytest
from harness import VALIDATORS

LIMITS = """\
stake starts at {stake}
stop starts at {stop}
pass stake
when pass loses: double stake
when pass wins: reset stake
quit when up 50
quit when down stop
"""
PLACE = {"varied", "strategy", "rank", "within_noise", "within_noise_of_best"}
SAMPLED = ["--seed", 5, "--trials", 300]


@pytest.fixture
def run(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "s").write_text(LIMITS.format(stake=1, stop=100))

    def run(*arguments, status=0):
        done = server.run("strategy", *arguments)
        assert done.returncode == status, done.stderr
        return done

    return run


def lines(done, kind="strategy_summary"):
    items = [json.loads(line) for line in done.stdout.splitlines()]
    for item in items[:50]:
        VALIDATORS[kind].validate(item)
    return items


def without_place(item):
    return {field: value for field, value in item.items() if field not in PLACE}


@pytest.mark.parametrize("how", [SAMPLED, ["--exact"]])
def test_each_combination_is_the_answer_to_its_own_question(run, tmp_path, how):
    swept = lines(
        run(
            "s",
            "--vary",
            "Stake=5,7.5",
            "--vary",
            "stop=40..80:40",
            "--vary",
            "rolls=9,30",
            "--vary",
            "bankroll=70",
            "--vary",
            "goal=110",
            "--json",
            *how,
        )
    )
    assert [tuple(item["varied"].values()) for item in swept] == [
        (stake, stop, rolls, 70, 110)
        for stake in (5, 7.5)
        for stop in (40, 80)
        for rolls in (9, 30)
    ]
    for item in swept:
        (tmp_path / "s").write_text(LIMITS.format(**item["varied"]))
        alone = run(
            "s", "--rolls", item["varied"]["rolls"], "--bankroll", 70, "--goal", 110, "--json", *how
        )
        assert [without_place(item)] == lines(alone)


def test_a_varied_goal_has_no_limit_on_length(run):
    swept = lines(run("pass-line", "--bankroll", 30, "--vary", "goal=50,60", "--exact", "--json"))
    ratio = 251 / 244
    assert [item["reached"] for item in swept] == pytest.approx(
        [(1 - ratio**3) / (1 - ratio**n) for n in (5, 6)]
    )


def test_a_strategys_own_name_comes_first(run):
    assert all(
        "reached" not in item
        for item in lines(run("oscars-grind", "--vary", "goal=10,20", "--json", *SAMPLED))
    )


@pytest.mark.parametrize(
    "typed, values",
    [
        ("5,10,25", [5, 10, 25]),
        ("$5, $10", [5, 10]),
        ("$5,$100", [5, 100]),
        (" 5 10;25, ", [5, 10, 25]),
        ("100,200,300", [100, 200, 300]),
        ("25,100,50", [25, 100, 50]),
        ("1,000", [1000]),
        ("$1,500", [1500]),
        ("500,1,000,2,000", [500, 1000, 2000]),
        ("1,500, 2,500", [1500, 2500]),
        ("0.5,2.25", [0.5, 2.25]),
        ("50 .. 160 : 50", [50, 100, 150]),
        ("1,000..3,000:1,000", [1000, 2000, 3000]),
        ("3..1", [3, 2, 1]),
        ("500..2,500:1000", [500, 1500, 2500]),
        ("1..2,2..6:2", [1, 2, 4, 6]),
        ("-1..1", [-1, 0, 1]),
        ("0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("5,100..300:100", [5, 100, 200, 300]),
    ],
)
def test_lists_as_people_type_them(run, typed, values):
    done = run("s", "--vary", f"stop={typed}", "--trials", 1, "--json")
    assert [item["varied"]["stop"] for item in lines(done)] == values
    assert "is read as" not in done.stderr


@pytest.mark.parametrize("typed", ["1,500", "12,500", "100,200, 300"])
def test_a_doubtful_list_says_how_it_was_read(run, typed):
    assert "is read as 2 values" in run("s", "--vary", f"stop={typed}", "--trials", 1).stderr


@pytest.mark.parametrize(
    "flags, words",
    [
        ("--vary stake", "NAME=LIST"),
        ("--vary stake=", "a value is missing"),
        ("--vary stake=,0,5", "single quotes"),
        ("--vary stake=10-50", "50..500:50"),
        ("--vary stake=1..5:0", "step"),
        ("--vary stake=0.001", "two decimals"),
        ("--vary stake=500,1,000,1,500", "not clear which commas"),
        ("--vary 2x=1", "not a name"),
        ("--vary stake=1 --vary STAKE=2", "twice"),
        ("--vary bet=5", 's has no line "bet starts at'),
        ("pass-line --vary stop=5", "pass-line has no line"),
        ("--vary stake=1..1000000000", "10,000 values"),
        ("--vary stake=1..101 --vary stop=1..100", "10,000 combinations"),
        ("--vary rolls=5,0.5", "whole numbers"),
        ("--vary rolls=5 --shooters 2", "shooters"),
        ("--vary goal=5,0", "above $0"),
        ("--vary bankroll=5,-1", "negative"),
        ("--vary stake=5 --seed 1 --trial 1", "choose one"),
        ("--rank-by luck", "mean, median"),
        ("--rank-by reached", "needs a goal"),
        ("--each-evening", "--json or --csv"),
        ("--each-evening --json --exact", "choose one"),
        ("--each-evening --json --rank-by mean", "choose one"),
    ],
)
def test_mistakes_are_named(run, flags, words):
    done = run("s", *flags.split(), status=2)
    assert words in done.stderr and done.stdout == ""


@pytest.mark.parametrize(
    "fields",
    [
        {"vary": []},
        {"vary": {}},
        {"vary": {"stake": []}},
        {"vary": {"stake": ["5"]}},
        {"vary": {"a b": [1]}},
        {"vary": {"stake": [1e300]}},
        {"vary": {"stake": [5]}, "dice": [1, 1]},
        {"rank_by": 1},
        {"shard": "1/2"},
        {"each_evening": True, "exact": True},
        {"each_evening": False, "after": 1},
    ],
)
def test_the_server_and_the_schema_refuse_alike(server, fields):
    asked = {
        "type": "strategy",
        "strategies": [{"name": "s", "text": LIMITS.format(stake=1, stop=9)}],
        **fields,
    }
    assert not VALIDATORS["strategy"].is_valid(asked)
    assert server.connect().refusal(**asked) == "bad_request"


@pytest.mark.parametrize(
    "typed, warned",
    [
        ("100,200,300", True),
        ("100,200", True),
        ("1,000,000", False),
        ("2,500", False),
        ("100,000", False),
        ("5,50", False),
    ],
)
def test_a_bankroll_like_a_list_stays_one_amount(run, typed, warned):
    done = run("s", "--bankroll", typed, "--trials", 1, "--json")
    assert lines(done)[0]["bankroll"] == (
        550 if typed == "5,50" else 100 * int(typed.replace(",", ""))
    )
    assert (f"--vary bankroll={typed}" in done.stderr) == warned


MERITS = {
    "mean": lambda item: item["mean"] - item["bankroll"],
    "median": lambda item: item["percentiles"]["50"] - item["bankroll"],
    "ahead": lambda item: item["ahead"],
    "reached": lambda item: item["reached"],
    "ruined": lambda item: -item["ruined"],
}


@pytest.mark.parametrize("how", [SAMPLED, ["--exact"]])
@pytest.mark.parametrize("figure", MERITS)
@pytest.mark.parametrize("vary", [["--bankroll", 90], ["--vary", "bankroll=60,120,90"]])
def test_rank_by_only_orders_the_answers(run, figure, how, vary):
    asked = [
        "iron-cross",
        "martingale",
        "pass-line",
        "--goal",
        150,
        "--rolls",
        12,
        "--json",
        *vary,
        *how,
    ]
    ranked = lines(run(*asked, "--rank-by", figure.upper()))
    merits = [MERITS[figure](item) for item in ranked]
    assert merits == pytest.approx(sorted(merits, reverse=True)) and len(set(merits)) > 1
    assert [item["rank"] for item in ranked] == list(range(1, len(ranked) + 1))
    assert sorted(map(str, map(without_place, ranked))) == sorted(
        map(str, map(without_place, lines(run(*asked))))
    )


def test_noise_is_judged_on_the_same_dice(run, tmp_path):
    """With no more trials than groups, it is just the paired test that `differences` makes."""
    verdicts = []
    for seed in range(8):
        ranked = lines(
            run(
                "pass-line",
                "pass-line-odds",
                "iron-cross",
                "inside",
                "across",
                "--rank-by",
                "mean",
                "--seed",
                seed,
                "--trials",
                120,
                "--json",
            )
        )
        for above, item in zip(ranked, ranked[1:]):
            paired = {lead["from"]: lead["within_noise"] for lead in item["differences"]}
            assert item["within_noise"] == paired[above["name"]]
            assert item["within_noise_of_best"] == paired[ranked[0]["name"]]
            verdicts.append(item["within_noise_of_best"])
    assert set(verdicts) == {True, False}


@pytest.mark.parametrize("figure", ["mean", "median", "ahead"])
def test_a_clear_lead_is_no_noise_and_a_tie_is(run, tmp_path, figure):
    (tmp_path / "t").write_text("stake starts at 1\nidle starts at 0\npass 10\nany seven stake")
    ranked = lines(
        run(
            "t",
            "--vary",
            "stake=0,5",
            "--vary",
            "idle=1,2",
            "--rank-by",
            figure,
            "--seed",
            1,
            "--trials",
            1000,
            "--json",
        )
    )
    assert [
        (item["varied"]["stake"], item["within_noise"], item["within_noise_of_best"])
        for item in ranked
    ] == [(0, False, False), (0, True, True), (5, False, False), (5, True, False)]


@pytest.mark.parametrize("how", [["--seed", 1, "--trials", 20], ["--exact"]])
@pytest.mark.heavy
def test_a_thousand_combinations_show_as_a_map(run, how):
    shown = run("s", "--vary", "stake=1..25", "--vary", "stop=1..40", "--rolls", 3, *how).stdout
    rows = re.findall(r"^ *\d+ ([@*#+.-]+)$", shown, re.M)
    assert [len(row) for row in rows] == [25 * 2] * 40 and "".join(rows).count("@") == 2
    assert max(map(len, shown.splitlines())) < 80


def test_the_grid_has_each_answer_in_its_place(run):
    asked = ["s", "--vary", "stake=5,10", "--vary", "stop=20,40,80", "--rank-by", "ahead", *SAMPLED]
    grid = [line.split() for line in run(*asked).stdout.split("\n\n")[2].splitlines()]
    assert grid[:2] == [["stake"], ["stop", "5", "10"]]
    cells = {
        (int(stake), int(row[0])): cell
        for row in grid[2:]
        for stake, cell in zip(grid[1][1:], row[1:])
    }
    for item in lines(run(*asked, "--json")):
        cell = cells[tuple(item["varied"].values())]
        assert cell.rstrip("*+") == f"{item['ahead']:.1%}" and cell.endswith("**") == (
            item["rank"] == 1
        )


def test_a_sweeps_csv_and_warnings(run):
    done = run("s", "--vary", "stake=2,3,10", "--table-min", 5, "--csv", *SAMPLED)
    assert [row["varied_stake"] for row in csv.DictReader(io.StringIO(done.stdout))] == [
        "2",
        "3",
        "10",
    ]
    assert (
        " ".join(done.stderr.split()).count("under the table minimum, in 2 of 3 combinations") == 1
    )


def test_a_sweep_reports_progress_and_can_be_cancelled(server):
    peer = server.connect()
    peer.send(
        type="strategy",
        strategies=[{"name": "s", "text": "pass 10"}],
        trials=10**6,
        vary={"bankroll": list(range(100, 10100))},
    )
    while (message := peer.receive())["type"] != "progress":
        assert message["type"] != "error"
    assert message["total"] == 10**10
    peer.do(type="cancel")
    assert peer.reply()["code"] == "cancelled"


def test_evenings_add_up_to_their_answers(run):
    asked = ["s", "martingale", "--vary", "stake=5,10", "--bankroll", 150, "--json", *SAMPLED]
    evenings = lines(run(*asked, "--each-evening"), "strategy_evening")
    answers = lines(run(*asked))
    assert len(evenings) == 4 * 300 and min(answers[0]["win_limit"], answers[0]["loss_limit"]) > 0
    for answer in answers:
        own = [
            item
            for item in evenings
            if (item["name"], item["varied"]) == (answer["name"], answer["varied"])
        ]
        assert [item["trial"] for item in own] == list(range(1, 301))
        assert statistics.mean(item["wealth"] for item in own) == pytest.approx(answer["mean"])
        assert sum(item["rolls"] for item in own) == answer["rolls"]
        assert sum(item["ended"] == "ruin" for item in own) / 300 == answer["ruined"]
        for limit in ["win_limit", "loss_limit"]:
            assert sum(item.get("stopped_at") == limit for item in own) / 300 == answer[limit]


def test_pages_of_evenings_keep_one_seed(run):
    asked = ["pass-line", "iron-cross", "--trials", 14000, "--rolls", 4]
    done = run(*asked, "--each-evening", "--csv")
    seed = re.search(r"seed (\d+)", done.stderr)[1]
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert [int(row["trial"]) for row in rows] == 2 * list(range(1, 14001))
    mean = lines(run(*asked, "--seed", seed, "--json"))[1]["mean"]
    assert statistics.mean(int(row["wealth"]) for row in rows[14000:]) == pytest.approx(
        mean, abs=1e-6
    )
    replay = lines(
        run("iron-cross", "--rolls", 4, "--seed", seed, "--trial", 14000, "--json"), "strategy_roll"
    )
    assert replay[-1]["wealth"] == int(rows[-1]["wealth"])
