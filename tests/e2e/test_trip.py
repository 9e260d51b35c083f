"""dice trip: its screen, and its figures against calculations of their own."""

import json
import math
import re
import shlex
from collections import defaultdict

import pytest
from harness import SOURCE

WAYS = (3, 4, 5)  # to roll 4, 5 and 6, and likewise 10, 9 and 8


@pytest.fixture
def run(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, status=0):
        done = server.run(*shlex.split(command))
        assert done.returncode == status, done.stderr
        return done

    return run


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def best_line_play(bankroll, goal, minimum):
    """By value iteration over every line bet and all its 3-4-5x odds, in whole dollars."""
    chance = [0.0] * minimum + [wealth / goal for wealth in range(minimum, goal)] + [1.0] * 3 * goal

    def after(wealth, flat, dont):
        def with_point(ways):
            wins = (6 if dont else ways) / (ways + 6)
            most = min(wealth - flat, flat * (6 if dont else ways))
            return max(wins * chance[wealth + flat + (o * ways // 6 if dont else o * 6 // ways)]
                       + (1 - wins) * chance[wealth - flat - o] for o in range(most + 1))

        wins, losses = (3, 8) if dont else (8, 4)
        return (sum(2 * ways * with_point(ways) for ways in WAYS) + wins * chance[wealth + flat]
                + losses * chance[wealth - flat]) / (24 + wins + losses)

    for _ in range(12):  # from above, so that stopping early can only make the test harder
        for wealth in range(minimum, goal):
            flats = range(minimum, max(minimum, min(wealth, goal - wealth)) + 1)
            chance[wealth] = max(after(wealth, flat, dont) for flat in flats for dont in (0, 1))
    return chance[bankroll]


def follow_card(bankroll, goal, rolls, flat_for, lay_for):
    """Don't pass, roll by roll and then played out: the chances of each final wealth in dollars,
    and the mean number of rolls."""
    ends, playing, mean_rolls = defaultdict(float), {(bankroll, 0): 1.0}, 0
    for roll in range(rolls + 200):
        following = defaultdict(float)
        for (wealth, ways), chance in playing.items():
            flat = flat_for(wealth)
            if ways:
                lay = lay_for(wealth, flat, ways) if ways > 0 else 0  # below 0: set too late
                size = abs(ways)
                moves = [(6, wealth + flat + lay * size // 6, 0), (size, wealth - flat - lay, 0),
                         (30 - size, wealth, ways)]
            elif wealth >= goal or wealth < flat or roll >= rolls:
                ends[wealth] += chance
                continue
            else:
                moves = [(3, wealth + flat, 0), (8, wealth - flat, 0), (1, wealth, 0)]
                moves += [(2 * n, wealth, n if roll < rolls - 1 else -n) for n in WAYS]
            mean_rolls += chance * (roll < rolls)
            for count, *state in moves:
                following[tuple(state)] += chance * count / 36
        playing = following
    return ends, mean_rolls


def dollars(pattern, text, otherwise=None):
    found = re.search(pattern, text)
    return int(found[1]) if found else otherwise


@pytest.mark.heavy
def test_the_cards_give_the_figures_shown(run):
    """The rules are read from the card's own words, and followed in Python."""
    question = "--bankroll 200 --goal 300 --table-min 5 --hours 0.5 --pace 120"
    for item in lines(run(f"trip {question} --json"))[:2]:
        card = " ".join(item["card"])
        assert item["name"] == "bold-dont" and "rounded up" not in card
        reserve = dollars(r"money over \$(\d+)", card, 0)
        parts, shares = dollars(r"1/(\d+) of what", card, 1), dollars(r"and 1/(\d+)", card, 1)

        def flat_for(wealth):
            return max(5, math.ceil(min((300 - wealth) / parts, (wealth - reserve) / shares)))

        def lay_for(wealth, flat, ways):
            unit = {3: 2, 4: 3, 5: 6}[ways] if item["for"] == "time" else 1
            return max(0, min(math.ceil((300 - wealth - flat) * 6 / ways / unit) * unit, 6 * flat,
                              (wealth - flat - reserve) // unit * unit))

        ends, mean_rolls = follow_card(200, 300, 60, flat_for, lay_for)
        cost = 100 * sum(chance * (200 - wealth) for wealth, chance in ends.items())
        assert dollars(r"Start with \$(\d+)", card) == flat_for(200)
        rows = {row["wealth"] // 100: [row["bet"], *row["odds"]] for row in item["card_rows"]}
        assert list(rows) == list(range(280, 0, -20))
        for wealth, amounts in rows.items():
            lays = [lay_for(wealth, flat_for(wealth), ways) for ways in WAYS]
            assert amounts == [100 * amount for amount in (flat_for(wealth), *lays)]
        assert item["leaves_with_goal"] == pytest.approx(sum(ends[w] for w in ends if w >= 300))
        assert item["stops_early"] == pytest.approx(sum(ends[w] for w in range(5)), abs=0.003)
        assert item["cost"] == pytest.approx(cost)
        assert item["cost_per_hour"] == pytest.approx(cost / mean_rolls * 120)
        assert item["minutes"] == item["rolls_played"]["50"] / 2
    short = {wealth: chance for wealth, chance in ends.items() if wealth < 300}
    kept = sum(wealth * chance for wealth, chance in short.items()) / sum(short.values())
    assert re.search(rf"\nB +[0-9.]+% +\${round(kept)} ", run(f"trip {question}").stdout)
    pocket = run(f"trip {question} --card").stdout
    assert re.search(r"\n +\$200 +\$20 +\$120 +\$120 +\$96\n", pocket)
    assert reserve > 0 and item["lasts"] and item["stops_early"] <= 0.05


@pytest.mark.parametrize("bankroll, goal, minimum, best", [
    (300, 600, 10, 0.49741), (500, 700, 15, 0.71186), (20, 41, 5, None), (27, 51, 5, None)])
@pytest.mark.heavy
def test_a_goal_is_played_within_a_quarter_point_of_the_best(run, bankroll, goal, minimum, best):
    """The larger bests are by the same method, which is too slow to run here."""
    first = lines(run(f"trip --bankroll {bankroll} --goal {goal} --table-min {minimum} --json"))[0]
    best = best or best_line_play(bankroll, goal, minimum)
    assert first["for"] == "goal" and first["exact"]
    assert best - 0.0025 <= first["leaves_with_goal"] <= best < first["ceiling"] == bankroll / goal


@pytest.mark.heavy
def test_a_bankroll_that_cannot_last_is_told_what_would(run):
    time = lines(run("trip --bankroll 60 --table-min 15 --hours 1 --json"))[0]
    assert (time["for"], time["lasts"], time["name"]) == ("time", False, "flat-dont")
    needed = time["bankroll_to_last"] // 100
    ruin = [follow_card(bankroll, math.inf, 100, lambda _: 15, lambda *_: 0)[0][0]
            for bankroll in (60, needed - 15, needed)]
    assert time["ruined"] == pytest.approx(ruin[0]) and ruin[1] > 0.05 >= ruin[2]
    screen = run("trip --bankroll 60 --table-min 15 --hours 1").stdout
    assert f"bring ${needed} or find a ${60 * 15 // needed} table\n" in screen


def test_the_gap_to_the_ceiling_is_that_of_the_figures_shown(run):
    for goal in (50, 55, 60, 70):
        screen = run(f"trip --bankroll 40 --goal {goal} --hours 0.1").stdout
        chance, gap, ceiling = re.search(r"([\d.]+)%, ([\d.]+) points under the ([\d.]+)%",
                                         screen).groups()
        assert f"{float(ceiling) - float(chance):.1f}" == gap


@pytest.mark.parametrize("question", [
    "--bankroll 70 --goal 135 --table-min 2 --hours 0.3",
    "--bankroll 45 --goal 100 --table-min 10 --hours 0.5 --pace 70 --odds 2x --working place",
    "--bankroll 100 --table-min 5 --hours 0.3 --crapless",
])
@pytest.mark.heavy
def test_the_screen_fits_and_its_command_and_files_give_its_figures(run, question):
    items = lines(run(f"trip {question} --json --save 'my trip'"))
    assert lines(run(f"trip {question} --json")) == items
    for flags in ("", "--save 'my trip'"):
        screen = run(f"trip {question} {flags}").stdout
        assert len(screen.splitlines()) < 24 and max(map(len, screen.splitlines())) < 80
        assert "Every system loses on average" in screen
        assert ("no system can beat" in screen) == ("--goal" in question)
        command = screen[screen.index("\ndice strategy") + 6:].replace("\\\n", "")
        answers = lines(run(f"{command} --exact --json"))
        shown = [item for item in items if (item["for"] == "familiar") != bool(flags)]
        assert answers and all(answer["distribution"] == item["distribution"]
                               for answer, item in zip(answers, shown))
    assert [item["for"] for item in items][-5:] == ["time"] + ["familiar"] * 4


@pytest.mark.parametrize("question, least", [
    ("--bankroll 200 --goal 300 --table-min 15 --chip 25", "$25"),  # $15 would be paid nothing
    ("--bankroll 99.50 --goal 133.33 --table-min 7 --chip 0.01", "$7"),
    ("--bankroll 5 --table-min 0.25 --chip 0.25", "$0.25"),
    ("--bankroll 1,000,000,000 --table-min 0", "$1"),
])
@pytest.mark.heavy
def test_unusual_tables_get_bets_that_they_take_and_pay(run, question, least):
    for item in lines(run(f"trip {question} --hours 0.2 --json"))[:-4]:
        assert re.search(rf"(least|Bet) {re.escape(least)}[. ]", " ".join(item["card"]))
        assert 0 < item["edge"] < 0.03
        assert not {"table_minimum", "no_amount"} & {w["reason"] for w in item["warnings"]}


def test_saving_never_replaces_a_file_that_differs(run, tmp_path):
    (tmp_path / "time.craps").write_text("mine")
    refused = run("trip --bankroll 20 --goal 30 --hours 0.1 --save .", status=1)
    assert "./time.craps is there already" in refused.stderr
    assert [path.read_text() for path in tmp_path.glob("*.craps")] == ["mine"]


@pytest.mark.heavy
def test_there_is_no_ceiling_where_a_bet_favours_the_player(run):
    question = "trip --bankroll 20 --goal 30 --hours 0.1 --field"
    assert lines(run(f"{question} 3,3 --json"))[0]["ceiling"] == 2 / 3  # a fair field
    assert lines(run(f"{question} 3,4 --json"))[0]["ceiling"] is None
    assert "Every system loses" not in run(f"{question} 3,4").stdout


@pytest.mark.parametrize("flags, words", [
    ("--bankroll 500 --goal 200", "--goal includes the bankroll, and you start with $500.00"),
    ("--bankroll 20 --table-min 25", "--table-min is $25.00, which is more than the bankroll"),
    ("--bankroll 9000 --table-min 6000", "--table-min is more than the $5,000.00 that --table-max"),
    ("--bankroll 0 --table-min 0", "--bankroll is $0.00"),
    ("--hours 101", "--hours must be from 0.01 to 100"),
])
def test_nonsense_gets_a_sentence(run, flags, words):
    assert words in run(f"trip {flags}", status=2).stderr


@pytest.mark.heavy
def test_the_reply_has_terms_that_a_strategy_request_takes(server):
    peer = server.connect()
    reply = peer.do(type="trip", bankroll=9000, hours=0.5, house={"odds": [1]}, fan=True)
    assert reply["terms"]["house"] == {"odds": [1], "minimum": 1000, "maximum": 500000, "chip": 100}
    for item in reply["recommendations"]:
        strategies = [{"name": item["name"], "text": item["text"]}]
        again = peer.do(type="strategy", strategies=strategies, exact=True, fan=True,
                        **reply["terms"])
        assert all(item[name] == again["strategies"][0][name] for name in ("mean", "ahead", "fan"))


def test_a_trip_shows_progress_and_can_be_cancelled(server):
    peer = server.connect()
    peer.send(type="trip", id=1, bankroll=1000000, goal=2000000, hours=100)
    assert peer.receive()["type"] == "progress"
    peer.send(type="cancel")
    while (message := peer.receive())["type"] != "error":
        assert message["type"] in ("progress", "ok")
    assert (message["code"], message["id"]) == ("cancelled", 1)


def test_the_systems_files_run_as_they_stand(run):
    files = shlex.join(map(str, SOURCE.glob("strategies/trip/*.craps")))
    answers = lines(run(f"strategy {files} --goal 1500 --trials 20 --rolls 50 --json"))
    assert len(answers) == 6 and not any(answer["never_bets"] for answer in answers)


@pytest.mark.heavy
def test_the_manual_shows_what_is_printed(run):
    manual = (SOURCE / "docs" / "trip.md").read_text()
    command, shown = re.search(r"```console\n\$ dice (.*?)\n(.*?)```", manual, re.S).groups()
    assert run(command).stdout == shown
