"""Logs of real rolls: their layouts, `dice rolls`, and strategies played on them."""

import json
import math
import random

import pytest
from harness import CASES, VALIDATORS, dice

ROLLS = [[2, 2], [5, 6], [3, 1], [1, 1], [4, 3], [6, 6], [4, 4], [2, 5]]


def shown(reply):
    return [roll for rolls in reply["shown"] for roll in rolls]


def read(peer, text, **options):
    return peer.ask(type="craps", log=text, show=100, **options)


def lines(form, head=""):
    return head + "".join(form.format(a=a, b=b, t=a + b, n=n) + "\n"
                          for n, (a, b) in enumerate(ROLLS, 1))


def objects(form):
    return [form(a, b) for a, b in ROLLS]


FACES = [
    lines("{a},{b},{t}"), lines("{t};{a};{b}"), lines("{a} + {b} = {t}"), lines("{a}{b} {t}"),
    lines("{n},{a},{b}"), lines("{n}. {a} {b}"), lines("{n}) {a}-{b}"), lines("{n}\t{a}{b}"),
    lines("Roll {n}: {a}, {b}"), lines("You rolled {a} and {b}, which is {t}.").replace(" and", ""),
    lines("{a:.18e} {b:.18e} {t:.1E}"), lines("{a},{b}", "```csv\n") + "```\n",
    lines("{a}{b}."), lines("{a} {b}", "Friday night\n2026-03-07\n\n"), lines("{a}-{b}", "Rolls\n"),
    lines("2026-03-07 21:0{n},{a},{b}"), lines("Bob,{a},{b},win"),
    lines("{a},{b}", "die1,die2\n"), lines("{a},{b}", "red,green\n"),
    lines("{b}\t{a}", "Second die\tFirst die\n"), lines("{n} {a} {b} {t}", "# Die 1 Die 2 Sum\n"),
    lines("{a}  {b}  {t}", "Die 1  Die 2  Total\n"), lines("{a};{b}", "Würfel 1;Würfel 2\n"),
    lines("3;{a},0;{b},0", "Tisch;Würfel 1;Würfel 2\n"),
    lines('4,"one, two\n3,4",{a},{b},9{t}0', 'Table 4\nTotal,8\ntable,note,"D1","D2",total\n'),
    lines('1,"({a}, {b})",{t}', "shooter,dice,total\n"), lines("{n},{a}-{b}", "roll,result\n"),
    lines("| {a} | {b} |", "| die 1 | die 2 |\n|---|---|\n"),
    lines("{a},{b}\ndie1,die2", "die1,die2\n"), lines(",{a},{b},,", ",d1,d2,,\n"),
    json.dumps(ROLLS), json.dumps(sum(ROLLS, [])), json.dumps(objects(lambda a, b: [a, b, a + b])),
    json.dumps({"total": 8, "seeds": [1, 2], "rolls": ROLLS}, indent=1),
    json.dumps(objects(lambda a, b: {"d2": b, "d1": str(a), "note": "#1 \"hot\"\t"})),
    json.dumps({"shooters": [{"total": 4, "rolls": ROLLS[:4]}, {"rolls": ROLLS[4:]}]}),
    lines('{{"roll": {n}, "dice": [{a}, {b}], "bets": [{{"cents": 5}}]}}'),
    *(form % json.dumps({"rolls": ROLLS})
      for form in ("```json\n%s\n```\n", "// Friday\n%s", "# Friday\n%s")),
    lines('{{"bets": [{{"type": "rolled"}}], "name": "type", "type": "paid"}}\n'
          '{{"dice": [{a}, {b}], "roll": {n}, "type": "rolled"}}',
          '{"roll": 1, "type": "snapshot"}\n'),
    lines('{{"type": "rolled", "roll": 4, "dice": [{a}, {b}]}}', '{"type": "snapshot"}\n'),
]
TOTALS = [
    lines("{t}"), lines("{t},").replace("\n", " "), "4 11 4\n2 7 12 8\n7\n", lines("{n},{t}"),
    lines("{t}", "Total\n"), lines("{t}", "roll\n"), lines("{n};{t};x", "roll;sum;note\n"),
    lines("1,{t}", "shooter,roll\n"), lines("Roll {n}: {t}"),
    "4 11 4 2\n7 12 8 7\n", "4 11\n4 2 7\n12 8 7",
    json.dumps({"totals": objects(lambda a, b: a + b)}),
    json.dumps(objects(lambda a, b: {"total": a + b})),
]


def test_layouts(server):
    peer = server.connect()
    for texts, rolls in (FACES, ROLLS), (TOTALS, [[a + b] for a, b in ROLLS]):
        for text in texts:
            for saved in text, text.replace("\n", "\r\n"):
                reply = read(peer, saved)
                assert reply["type"] != "error" and shown(reply) == rolls, (text, reply)
                assert "reading" in reply or texts is FACES, text


@pytest.mark.parametrize("name, wins, losses", [
    ("header.csv", 2, 0), ("total-column.csv", 1, 0), ("title-and-extra-columns.csv", 1, 1),
    ("numbered.csv", 1, 1), ("totals.txt", 3, 1), ("full-stops.txt", 1, 1), ("objects.json", 1, 1),
])
def test_pinned_logs_as_windows_saves_them_too(server, tmp_path, name, wins, losses):
    for encoding, newline in ("ascii", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"):
        (tmp_path / name).write_text((CASES / "rolls" / name).read_text(), encoding, None, newline)
        done = server.run("craps", "--dice", tmp_path / name)
        assert done.stdout.endswith(f"OVERALL:\n{wins} win(s), {losses} loss(es)\n")
        assert (": read " in done.stderr) == (name != "full-stops.txt")


def test_what_is_not_clear_is_refused_with_its_line(server):
    peer = server.connect()
    for text, cause in [
        ((CASES / "rolls/missing-die.txt").read_text(), "line 2: a roll has only one die"),
        ((CASES / "rolls/wrong-total.csv").read_text(), "line 3: 2 and 2 make 4"),
        ("3,4,7\n2,2,4\n5,5,9\n", "line 3: 5 and 5 make 10"),
        ("die1,die2,n\n3,4,1\n,2,2\n", "line 3: a face from 1 to 6 is missing"),
        ("die1,die2\n3,4\n3,7\n", 'line 3: "7" is not a face'),
        ("d1 d2 n\n3 4 1\n2 2\n", "line 3: it has 2 number(s)"),
        ("die1,die2\n,4\n,3\n", "not clear"),
        ("NA,4\n3,4\n", "line 1:"), ("3 4\nseven\n2 2\n", "line 2:"),
        ("8\n5\n13\n" + "7\n" * 9, 'line 3: "13" is not a total'),
        ("3\n4\n6\n", "add --totals"), ("a,b,c\n3,4,1\n2,2,5\n", "--columns"),
        ('[\n{"die1": 3, "die2": 4},\n{"die1": 3}]', "line 3: a face from 1 to 6 is missing"),
        ('[{"die1": 3, "die2": 4},\n{"x": 3}]', "line 2: an item among the rolls has no dice"),
        ('{"faces": [3, 4, 1, 1], "totals": [7, 2]}', "keep one"),
        ("34 22 51 7", "line 1:"), ("3 4 99", "line 1:"), ("34 22\n61 70\n", "line 2:"),
        ("3 4\n2 2 3x\n", "line 2:"), ('{"rolls": [[3, 4]', "ends too soon"),
        ('{"a": 1}', "no rolls"), ('{"a":' * 99, "nested"), ("die1,die2\n", "no dice"),
    ]:
        assert cause in read(peer, text).get("message", ""), text


@pytest.mark.parametrize("text, faces, flags, other", [
    ("4\n3\n2\n2\n4\n2\n", [0, 3, 1, 2, 0, 0], "--totals", 6),
    ("1,2,2\n2,5,6\n3,3,1\n4,1,1\n", [4, 3, 2, 1, 1, 1], "--columns 2,3", 4),
    ("2,2,4\n1,3,4\n1,1,2\n2,2,5\n", [3, 5, 1, 2, 1, 0], "--columns 1,2", 4),
])
def test_a_log_that_could_be_either_is_read_as_faces_and_says_so(text, faces, flags, other):
    done = dice("rolls", "-", "--json", input=text)
    assert json.loads(done.stdout)["faces"] == faces and f"add {flags}" in done.stderr
    done = dice("rolls", "-", "--json", *flags.split(), input=text)
    assert json.loads(done.stdout)["rolls"] == other


def test_a_loaded_die_is_noticed():
    chance = random.Random(1)
    faces = range(1, 7)
    fair, loaded = ("".join(f"{chance.choice(faces)} {chance.choice(other)}\n" for _ in range(2000))
                    for other in (faces, [*faces, 6]))
    assert "The faces look fair." in dice("rolls", "-", input=fair).stdout
    assert "The faces do not look fair." in dice("rolls", "-", input=loaded).stdout
    assert "too few rolls to tell" in dice("rolls", "-", input="66 " * 14).stdout


def density(x, degrees):
    return x ** (degrees / 2 - 1) * math.exp(-x / 2) / 2 ** (degrees / 2) / math.gamma(degrees / 2)


@pytest.mark.parametrize("text, faces, degrees", [
    ("34 22 34 11 66 56 33 34 55", [2, 2, 5, 3, 3, 3], 5), ("7 4 7 2 12 11 6 7 10", None, 10),
])
def test_the_figures_of_dice_rolls(text, faces, degrees):
    found = json.loads(dice("rolls", "-", "--json", input=text).stdout)
    totals = [1, 0, 1, 0, 1, 3, 0, 0, 1, 1, 1]
    expected = [3] * 6 if faces else [(6 - abs(total - 7)) / 4 for total in range(2, 13)]
    statistic = sum((count - due) ** 2 / due for count, due in zip(faces or totals, expected))
    tail = sum(density(statistic + (step + 0.5) / 100, degrees) for step in range(9000)) / 100
    assert found == {
        "rolls": 9, "faces": faces, "totals": totals, "chi_square": pytest.approx(statistic),
        "p_value": pytest.approx(tail, 1e-4), "too_few": True, "rolls_per_seven": 3,
        "longest_hand": 5}


TALLY = dict(zip(range(2, 13), [2, 4, 5, 8, 9, 12, 10, 7, 6, 3, 2]))
FACE_TALLY = dict(zip(range(1, 7), [5, 3, 6, 4, 6, 5]))


def counted(text, *flags):
    done = dice("rolls", "-", "--json", *flags, input=text)
    assert done.returncode == 0, (text, done.stderr)
    return json.loads(done.stdout) | {"remark": done.stderr}


def tally(form, head="", counts=TALLY):
    return head + "".join(form.format(v=v, c=c, i=v - 1) + "\n" for v, c in counts.items())


def test_a_tally_of_totals_counts_each_as_often_as_it_says():
    by_count = dict(sorted(TALLY.items(), key=lambda item: item[1]))
    for text in [
        (CASES / "rolls/tally.csv").read_text(), tally("{v},{c}"), tally("{v}: {c}"),
        tally("{c:7} {v}"), tally("{v};{c}", "Summe;Anzahl\n"), tally("{v},{c}", "total,n\n"),
        tally("{c}\t{v}", "Friday 2026-03-07\n\nFrequency\tRoll\n", by_count),
        tally('{i},"{v}",{c}.0,3.5%', ",sum,observed,share\n"),
        tally("{v}  {c}", "Sum of dice  Times rolled\n"),
        tally("| {v} | {c} |", "| roll | count |\n|---|---|\n"),
        tally("{v},{c}", "total,count\n1,0\n") + "Total,68\n",
        "total," + tally("{v},").replace("\n", "") + "\ncount," + tally("{c},").replace("\n", ""),
        json.dumps([{"total": v, "count": c} for v, c in by_count.items()]),
        json.dumps(list(TALLY.items())),
    ]:
        found = counted(text)
        assert (found["rolls"], found["totals"]) == (68, [*TALLY.values()]), text
        assert found["faces"] is found["longest_hand"] is None and "a tally" in found["remark"]
    for mark in ",", " ", "\u00a0", "\u202f":
        assert counted(f'total,count\n7,"1{mark}200"\n8,1000\n')["rolls"] == 2200
    assert counted(tally("Mon,{v},{c}", "day,total,count\n") + tally("Tue,{v},{c}"))["rolls"] == 136
    assert "Longest hand" not in dice("rolls", CASES / "rolls/tally.csv").stdout


def test_a_tally_of_pairs_gives_faces_and_totals():
    for text in "die1,die2,count\n1,1,2\n3,4,5\n", "dice,times\n1-1,2\n3-4,5\n":
        found = counted(text)
        assert (found["rolls"], found["faces"]) == (7, [4, 0, 5, 5, 0, 0]), text


def test_one_die_has_faces_and_no_totals():
    for text, faces in [
        *(((CASES / "rolls" / name).read_text(), faces) for name, faces in [
            ("tally-faces.csv", [5, 3, 6, 4, 6, 5]), ("one-die-odd.txt", [1, 2, 1, 1, 1, 1]),
            ("one-die-result.csv", [1, 1, 0, 1, 0, 1])]),
        (tally("{v},{c}", "face,n\n", FACE_TALLY), [5, 3, 6, 4, 6, 5]),
        (tally("{v} {c}00", "", FACE_TALLY), [500, 300, 600, 400, 600, 500]),
        ("4, 1, 6, 2, 2", [1, 2, 0, 1, 0, 1]), ("Die\n4\n2\n", [0, 1, 0, 1, 0, 0]),
        ("throw,die\n1,4\n2,2\n3,6\n", [0, 1, 0, 1, 0, 1]), ("[4, 1, 6]", [1, 0, 0, 1, 0, 1]),
        ("".join(f"{n}. {face}\n" for n, face in enumerate("41622531", 1)), [2, 2, 1, 1, 1, 1]),
    ]:
        found = counted(text)
        assert (found["rolls"], found["faces"]) == (sum(faces), faces), text
        assert found["totals"] is found["longest_hand"] is found["rolls_per_seven"] is None
        assert found["too_few"] == (sum(faces) < 30) and ": read " in found["remark"].replace(
            "passed over 1 line of titles, and ", "")
    report = dice("rolls", CASES / "rolls/one-die-odd.txt").stdout
    assert report.startswith("7 throws of one die\n") and "Total" not in report


def test_what_only_looks_like_a_tally_is_rolls_and_says_so():
    assert counted("count,total\n1,7\n2,5\n3,9\n")["rolls"] == 3
    assert counted("Count,8\ndie1,die2\n3,4\n5,6\n")["rolls"] == 2
    assert counted(tally("{v},{c}"), "--columns", "2")["rolls"] == 11
    found = counted(tally("{v},{c}", "", FACE_TALLY))
    assert found["rolls"] == 6 and "name its columns face and count" in found["remark"]
    assert 'put a line "die" above' in counted("4\n1\n6\n2\n")["remark"]


def test_a_mistake_in_a_tally_is_refused_with_its_line():
    for rows, cause in [
        ("7,4\n8,x\n", 'line 3: "x" is not a count'), ("7,4\n8,-2\n", 'line 3: "-2" is not a'),
        ("7,4\n8,2.5\n", 'line 3: "2.5" is not a'), ("7,4\n13,2\n", 'line 3: "13" is not a total'),
        ("7,4\n8,2\nTotal,7\n", "line 4: \"7\" is not the counts' sum"),
        ("7,99999999999\n", "the limit is 1,000,000 rolls"),
        ("n/a,4\n8,2\n", 'line 2: "n/a" is not a total'),
    ]:
        assert cause in dice("rolls", "-", input="total,count\n" + rows).stderr


def test_a_game_refuses_a_log_without_rolls_in_order(server):
    for name, cause in [("tally.csv", "needs the rolls in their order"),
                        ("tally-faces.csv", "needs the rolls in their order"),
                        ("one-die-result.csv", "throws of one die")]:
        path = CASES / "rolls" / name
        assert cause in read(server.connect(), path.read_text())["message"]
        for command in ["craps"], ["strategy", "pass-line"]:
            done = server.run(*command, "--dice", path)
            assert (done.returncode, done.stdout) == (1, "") and cause in done.stderr


@pytest.mark.heavy
def test_reading_stops_at_the_limit():
    """The mistake at the end would be found only by a reader that went on."""
    for head, roll in ("", "34\n"), ("", "7 "), ("d1,d2\n", "3,4\n"), ("[", "[3,4],"):
        done = dice("rolls", "-", input=head + roll * 1_000_001 + "x")
        assert "the limit is 1,000,000 rolls" in done.stderr


def test_totals_serve_every_bet_that_needs_no_faces(server, tmp_path):
    def play(text, log="6 11 6 8 7"):
        (tmp_path / "s").write_text(text)
        return server.run("strategy", tmp_path / "s", "--dice", "-", "--json", input=log)

    text = "pass 10\nhop 5 6 for 1\nwhen pass wins: press everything"
    rolls = [json.loads(line) for line in play(text).stdout.splitlines()]
    VALIDATORS["strategy_roll"].validate(rolls[0])
    assert (rolls[0]["dice"], rolls[0]["total"]) == (None, 6)
    faces = json.loads(play(text, "15 56 42 26 16").stdout.splitlines()[-1])
    assert rolls[-1]["wealth"] == faces["wealth"]
    for line in ("hard 8 for 5", "hop 3 4 for 1", "quit when a hard 4 is rolled",
                 "field 5 after 3 rolls without a hard 6"):
        done = play(f"pass 10\n{line}")
        assert done.returncode == 1 and ":2:" in done.stderr and "needs the faces" in done.stderr
    sent = [{"name": "s", "text": "hard 8 for 5"}]
    reply = server.connect().ask(type="strategy", strategies=sent, packed_dice="GF")
    assert reply["message"].startswith("s:1:1: this needs the faces")


def test_strategies_are_compared_on_one_log(server):
    def play(*arguments):
        return server.run("strategy", *arguments, "--dice", "-", input="11 22 33 13 44 34").stdout

    names = ["pass-line", "iron-cross", "martingale"]
    results = [json.loads(line) for line in play(*names, "--json").splitlines()]
    for name, result in zip(names, results, strict=True):
        VALIDATORS["strategy_log_result"].validate(result)
        rolls = play(name, "--json").splitlines()
        wealth = [100000] + [json.loads(roll)["wealth"] for roll in rolls]
        assert [result[field] for field in ("name", "wealth", "highest", "lowest")] == [
            name, wealth[-1], max(wealth), min(wealth)]
    assert play(*names).splitlines()[3].split() == [
        "pass-line", "-$10.00", "$0.00", "-$10.00", "$30.00", "6"]


@pytest.mark.heavy
def test_a_log_of_a_million_rolls(server, tmp_path):
    path = tmp_path / "log"
    path.write_text("34 " * 999_999 + "11")
    assert server.run("craps", "--dice", path).stdout.endswith("999999 win(s), 1 loss(es)\n")
    done = server.run("strategy", "pass-line", "dont-pass", "--dice", path, "--json")
    assert json.loads(done.stdout.splitlines()[0])["wealth"] == 100000 + 999_998 * 1000
