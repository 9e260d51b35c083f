import csv
import io
import json
import random
import re
import shlex
import statistics

import pytest
import strategy_reference as reference
from harness import CASES, SOURCE, VALIDATORS

READY = sorted(path.stem for path in (SOURCE / "strategies").glob("*.craps"))
MANUAL = (SOURCE / "docs" / "strategies.md").read_text()
ANSWERS = (SOURCE / "docs" / "answers.md").read_text()
BET_CASES = [line.split("\t") for line in (CASES / "craps-bets.tsv").read_text().splitlines()[1:]]


@pytest.fixture
def run(server, tmp_path, monkeypatch):
    """Runs `dice strategy` in a folder with these files, and expects this status."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0, **files):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        done = server.run("strategy", *arguments)
        assert done.returncode == status, done.stderr
        return done

    return run


def objects(done, kind):
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    for line in lines:
        VALIDATORS[kind].validate(line)
    return lines


def request(text, **fields):
    return {"type": "strategy", "strategies": [{"name": "test", "text": text}], **fields}


def test_shared_bet_cases(run):
    assert len(BET_CASES) == 20
    for strategy, dice, wealth, rule in BET_CASES:
        done = run("s", "--bankroll", 100, "--dice", "d", "--json", s=strategy.replace(";", "\n"), d=dice)
        rolls = objects(done, "strategy_roll")
        assert len(rolls) == len(dice.split()), rule
        assert rolls[-1]["wealth"] == round(100 * float(wealth)), rule


@pytest.mark.parametrize("batch", range(4))
def test_engine_matches_the_reference_on_random_strategies(server, batch):
    peer = server.connect()
    for seed in range(40 * batch, 40 * batch + 40):
        chance = random.Random(seed)
        lines, text = reference.random_strategy(chance)
        house = reference.random_house(chance)
        bankroll = chance.choice([5000, 30000, 10**7])
        length = chance.choice([{"rolls": 40}, {"shooters": 3}])
        asked = request(text, house=house, bankroll=bankroll, seed=str(seed), **length)

        def evening(trial, credit=False):
            table = reference.Table(house, bankroll, credit)
            dice = reference.seeded_dice(seed, trial)
            return table, [(now.wealth, now.cash, now.point)
                           for now in reference.play(lines, table, dice, **length)]

        peer.send(**asked, trial=1)
        rolls = json.loads(peer.file.readline())["replay"]["rolls"]
        assert [(roll["wealth"], roll["cash"], roll["point"]) for roll in rolls] == evening(1)[1], asked
        before = [bankroll] + [roll["wealth"] for roll in rolls]
        assert all(roll["wealth"] - wealth == sum(result["gain"] for result in roll["results"])
                   for wealth, roll in zip(before, rolls)), asked

        tables = [evening(trial)[0] for trial in range(1, 9)]
        wealths = [table.wealth for table in tables]
        summary = peer.do(**asked, trials=8)["strategies"][0]
        expected = {
            "mean": statistics.mean(wealths), "mean_error": statistics.stdev(wealths) / 8**0.5,
            "rolls": sum(table.rolls for table in tables), "worst": min(wealths), "best": max(wealths),
            "wagered": sum(table.wagered for table in tables) / 8,
            "ahead": sum(wealth > bankroll for wealth in wealths) / 8,
            "ruined": sum(table.ending == "ruin" for table in tables) / 8,
            "quit": sum(table.ending == "quit" for table in tables) / 8,
            "bankroll_needed": bankroll - min(evening(trial, True)[0].lowest for trial in range(1, 9)),
        }
        assert {name: summary[name] for name in expected} == pytest.approx(expected, rel=1e-9), asked


def test_lists_the_ready_strategies(run):
    listing = run().stdout
    described = [json.loads(line) for line in run("--json").stdout.splitlines()]
    assert len(READY) == 20 and sorted(line["name"] for line in described) == READY
    assert all(len(line["description"]) > 20 and line["description"] in listing for line in described)
    assert max(map(len, listing.splitlines())) < 80


def test_every_line_of_every_ready_strategy_acts(run):
    done = run(*READY, "--trials", 500, "--bankroll", "1,000,000", "--seed", 1, "--json")
    summaries = objects(done, "strategy_summary")
    assert [summary["name"] for summary in summaries] == READY
    assert all(summary["wagered"] > 0 and not summary["warnings"] for summary in summaries)


@pytest.mark.parametrize("name, results, stakes", [
    ("martingale", "LLLWL", [1, 2, 4, 8, 1, 2]),
    ("paroli", "WWWWL", [1, 2, 4, 1, 2, 1]),
    ("1-3-2-6", "WWWWWL", [1, 3, 2, 6, 1, 3, 1]),
    ("Fibonacci", "LLLLLWWW", [1, 1, 2, 3, 5, 8, 3, 1, 1]),
    ("d'Alembert", "WLLWWW", [1, 1, 2, 3, 2, 1, 1]),
    ("Oscar's Grind", "LLLLWLWWW", [1, 1, 1, 1, 1, 2, 2, 3, 1, 1]),
])
def test_progressions(run, name, results, stakes):
    dice = " ".join({"W": "34", "L": "11"}[result] for result in results + "W")
    rolls = objects(run(name, "--dice", "d", "--json", d=dice), "strategy_roll")
    assert [roll["moves"][0]["cents"] for roll in rolls] == [1000 * units for units in stakes]


def test_the_manuals_commands_print_what_they_show(run):
    sessions = re.findall(r"```console\n\$ dice strategy (.*?)\n(.*?)```", ANSWERS, re.S)
    assert len(sessions) == 4
    for command, shown in sessions:
        assert run(*shlex.split(command)).stdout.strip() == shown.strip()


def test_every_line_of_the_manuals_strategies_acts(run):
    page = (SOURCE / "man" / "dice-strategy.5").read_text()
    examples = re.findall(r"```craps\n(.*?)```", MANUAL, re.S)
    examples += re.findall(r"\.Bd -literal.*?\n(.*?)\.Ed", page, re.S)
    files = {f"example-{number}": text for number, text in enumerate(examples)}
    assert len(files) > 17
    for names in (list(files)[::2], list(files)[1::2]):
        done = run(*names, "--trials", 200, "--bankroll", "1,000,000", "--seed", 1, "--json", **files)
        assert [summary["warnings"] for summary in objects(done, "strategy_summary")] == [[]] * len(names)


def test_the_protocol_pages_requests_are_answered(server):
    requests = re.findall(r"^    (\{.*)", (SOURCE / "protocol" / "strategy.md").read_text(), re.M)
    replies = [server.connect().do(**json.loads(line))["type"] for line in requests]
    assert replies == ["strategy_report", "strategy_report", "odds_report", "explanation"]


def test_a_seed_gives_one_result_on_any_thread_count(start_server):
    arguments = ["strategy", "iron-cross", "martingale", "--trials", 5000, "--seed", 42, "--json"]
    one, three = (start_server("--threads", threads).run(*arguments).stdout for threads in (1, 3))
    assert one == three
    assert [json.loads(line)["mean"] for line in one.splitlines()] == [92912.72, 98416]


def test_says_when_a_difference_is_noise(run):
    def verdict(*names):
        return " ".join(run(*names, "--trials", 2000, "--seed", 1, twin="pass 10").stdout.split())

    assert "is within the noise" in verdict("pass-line", "pass-line-odds")
    assert "pass-line beats across by $" in verdict("across", "pass-line")
    assert "pass-line and twin end every evening alike" in verdict("pass-line", "twin")


@pytest.mark.parametrize("names", [READY[:1], READY[:3], READY])
def test_piped_comparison_is_plain_and_fits(run, names):
    text = run(*names, "--trials", 300, "--seed", 5).stdout
    assert text.isascii() and "\033" not in text and "###" in text
    assert all(len(line) < 80 and line == line.rstrip() for line in text.splitlines())
    assert all(text.count(name) >= 2 for name in names)


def test_long_names_and_huge_figures_fit(run):
    files = {f"{'long-' * 12}{number}": f"field {number}000000" for number in (1, 2, 3)}
    text = run(*files, "--trials", 50, "--bankroll", "1,000,000,000", **files).stdout
    assert all(len(line) < 80 for line in text.splitlines()) and "-long-3\n" in text


def test_csv_carries_the_json_figures(run):
    arguments = ["=odd, name", "pass-line", "--trials", 100, "--seed", 3]
    rows = list(csv.DictReader(io.StringIO(run(*arguments, "--csv", **{"=odd, name": "field 5"}).stdout)))
    summaries = objects(run(*arguments, "--json"), "strategy_summary")
    assert [row["name"] for row in rows] == ["'=odd, name", "pass-line"]
    for row, summary in zip(rows, summaries):
        assert float(row["mean"]) == summary["mean"]
        assert int(row["p95"]) == summary["percentiles"]["95"]
        assert sum(summary["histogram"]["counts"]) == 100
    assert run("pass-line", "--dice", "d", "--csv", d="22 13").stdout.splitlines() == [
        "roll,die1,die2,point,wealth,cash,ended", "1,2,2,4,100000,99000,", "2,1,3,,101000,101000,"]


def test_a_long_replay_arrives_whole_in_pages(run):
    terms = ["across", "--seed", 9, "--rolls", 6000, "--bankroll", "1,000,000", "--json"]
    rolls = [json.loads(line) for line in run(*terms, "--trial", 1).stdout.splitlines()]
    assert [roll["roll"] for roll in rolls] == list(range(1, 6001))
    assert rolls[-1]["wealth"] == json.loads(run(*terms, "--trials", 1).stdout)["mean"]


def test_replay_messages_follow_the_schema(server):
    replay = server.connect().do(**request("buy 4 20\nfield 900", dice=[3, 3, 2, 2], after=1))["replay"]
    assert [roll["roll"] for roll in replay["rolls"]] == [2] and replay["wealth"] == 13900


def test_a_mistake_shows_its_file_line_column_and_a_suggestion(run):
    done = run("mine.craps", status=1, **{"mine.craps": "# mine\npass 10\n\tplcae 6 12\n"})
    assert done.stderr == ('dice: mine.craps:3:2: unexpected "plcae": did you mean "place"?\n'
                           "     plcae 6 12\n     ^\n")


def test_a_file_cannot_act_on_the_terminal(run):
    name = "a\033[2Jb"
    for text, status in (("pass 10 \033]0;x\a", 1), ("pass 10\nodds come 2x # \033[31m\u202e", 0)):
        for flags in (["--trials", 5], ["--print"]):
            done = run(name, *flags, status=status, **{name: text})
            assert not re.search("[\033\a\u202e]", done.stdout + done.stderr)


def test_warnings_name_the_line_and_the_reason(run):
    done = run("s", "--trials", 50, "--seed", 1, "--table-max", 20, s="pass 25\nodds come 2x # oops")
    assert "s:1: pass 25\n    cut down to the table maximum, in 100.0% of evenings\n" in done.stderr
    assert "s:2: odds come 2x\n    never placed a bet: there was never a flat bet" in done.stderr
    for flags, limit in ([], "3-4-5x"), (["--odds", "2x"], "2x"):
        done = run("s", "--trials", 5, *flags, s="pass 10 with $500 odds")
        assert f"cut down to the odds limit of {limit} (see --odds), in " in done.stderr


def test_a_line_that_quits_at_once_gets_the_blame(run):
    done = run("s", "--trials", 50, s="pass 10\nquit when wealth is under 2000")
    assert "never placed a bet: line 2 quit before the first roll" in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_reads_files_as_editors_save_them(run, encoding):
    text = "# caf\u00e9\r\n\r\nDon\u2019t\u00a0Pass\t$1,000.00  \r\nODDS dont_pass 2\u00d7"
    done = run("s", "--dice", "d", "--bankroll", 5000, "--json", s=text.encode(encoding), d="22 34")
    assert objects(done, "strategy_roll")[-1]["wealth"] == 700000


@pytest.mark.parametrize("arguments, status, cause", [
    ("iron-cros", 1, "did you mean iron-cross?"),
    ("molly", 1, "did you mean three-point-molly?"),
    ("./missing", 1, "No such file"),
    ("--rolls 5", 2, "name a strategy"),
    ("inside --rolls 5 --shooters 5", 2, "choose one of --rolls and --shooters"),
    ("inside --json --csv", 2, "choose one of --json and --csv"),
    ("inside --trial 3", 2, "add --seed"),
    ("inside across --seed 1 --trial 3", 2, "a replay takes one strategy"),
    ("inside --trials 0", 2, "--trials"),
    ("inside --rolls 1e7", 2, "1,000,000"),
    ("inside --bankroll -5", 2, "negative"),
    ("inside --table-min 10 --table-max 5", 2, "--table-max must be from $10.00"),
    ("inside --dice d", 1, "d: line 2"),
    ("inside " * 21, 2, "at most 20"),
    ("hammerlock " * 9 + "--rolls 1e6", 1, "is limited to"),
])
def test_bad_commands_name_their_cause(run, arguments, status, cause):
    done = run(*arguments.split(), status=status, d="34\n37")
    assert cause in done.stderr and len(done.stderr.splitlines()) == 1 and not done.stdout


def test_the_server_checks_requests_itself(server):
    peer = server.connect()
    for fields in ({"colour": "red"}, {"house": {"vig": 4}}, {"house": {"odds": [3, 4]}},
                   {"house": 1}, {"rolls": 0}, {"after": 1}, {"dice": [1, 7]}, {"strategies": []},
                   {"dice": [1, 1], "trials": 2}, {"strategies": [3]}, {"house": {"off": ["field"]}}):
        assert peer.refusal(**{**request("pass 10"), **fields}) == "bad_request", fields
    for asked in (request("pass 10", trials=10**9 + 1), request("pass 10\n" * 501),
                  request("pass 10\n" + "#" * 65536), request("pass 1", house={"chip": 10**10})):
        assert peer.refusal(**asked) == "too_large"
    assert peer.ask(**request("\n pas 10"))["message"].startswith("test:2:2: ")


def test_a_long_run_reports_progress_and_can_be_cancelled(server):
    peer = server.connect()
    peer.send(**request("pass 10", trials=10**9), id=1)
    assert peer.expect(type="progress")["total"] == 10**9
    peer.send(type="cancel", id=2)
    replies = {reply["id"]: reply for reply in (peer.reply(), peer.reply())}
    assert replies[1]["code"] == "cancelled" and replies[2]["type"] == "ok"


@pytest.mark.parametrize("text, bankroll", [
    ("pass cash", 300), ("pass 10 if cash is at least 10", 20), ("pass 10\nquit when $20 down", 20)])
def test_an_evening_with_nothing_left_is_ruined_and_stops(server, text, bankroll):
    asked = request(text, bankroll=100 * bankroll, rolls=10**5, trials=20, seed="3")
    summary = server.connect().do(**asked)["strategies"][0]
    assert (summary["best"], summary["ruined"]) == (0, 1) and summary["rolls_played"]["50"] < 100


@pytest.mark.parametrize("later, dice, wealth, ended", [
    ("field 5 while the point is on", "22 66", 3000, None),
    ("field 5 after 150 rolls", "34" * 150 + "66", 3000, None),
    ("field 5 after 3 rolls without a 7", "34 22 33 44 66", 3000, None),
    ("field 5 when the field loses", "22 66", 2000, "ruin"),
    ("field 21 while the point is on", "22 66", 2000, "ruin"),
    ("n starts at 30\nadd 1 to n\nfield n", "22 66", 2000, "ruin"),
])
def test_ruin_waits_while_a_bet_can_still_come(server, later, dice, wealth, ended):
    faces = [int(face) for face in dice.replace(" ", "")]
    replay = server.connect().do(**request("pass 25\n" + later, bankroll=2000, dice=faces))["replay"]
    assert (replay["wealth"], replay["ended"]) == (wealth, ended)


def test_a_condition_that_the_last_roll_meets_has_held(run):
    quitter = "pass 10\nwhen pass wins: quit"
    assert "never" not in run("s", "--dice", "d", s=quitter, d="34").stderr
    assert "never" not in run("s", "--rolls", 1, "--trials", 100, "--seed", 1).stderr
    assert "its condition never held" in run("s", "--dice", "d", d="11").stderr
