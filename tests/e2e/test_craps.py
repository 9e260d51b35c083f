"""dice craps, against a real server."""

import itertools
import json
import re

import pytest
from harness import CASES

TEN_ROUNDS = CASES / "craps-ten-rounds.dice"
MASK = 2**64 - 1


def report(server, *flags):
    result = server.run("craps", "--json", *flags)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def totals(reply):
    return reply["rounds"], reply["wins"], reply["losses"], reply["rolls"]


def mix(x):
    x = (x + 0x9E3779B97F4A7C15) & MASK
    x = ((x ^ x >> 30) * 0xBF58476D1CE4E5B9) & MASK
    x = ((x ^ x >> 27) * 0x94D049BB133111EB) & MASK
    return x ^ x >> 31


def stream(seed, number):
    a = mix(seed)
    b = mix((a + number) & MASK)
    c = mix(b)
    for counter in itertools.count(1):
        draw = (a + b + counter) & MASK
        a, b, c = b ^ b >> 11, (9 * c) & MASK, ((c << 24 | c >> 40) + draw) & MASK
        if counter > 12:
            yield draw


def roll_of(bits):
    spare = bits[0]
    x = 1 + bits[1] + 2 * bits[2] + 4 * bits[3]
    y = 1 + bits[4] + 2 * bits[5] + 4 * bits[6]
    if y <= 6:
        return [x if x <= 6 else x - 4 - 2 * spare, y]
    return [y - 2, x] if x <= 6 and spare == 0 else None


def is_decided(rolls):
    first, last = sum(rolls[0]), sum(rolls[-1])
    return first in (2, 3, 7, 11, 12) or (len(rolls) > 1 and last in (first, 7))


def rounds_by_the_manual(seed, count):
    """The first rounds of a seed, as docs/craps.md defines them."""
    draws, rounds, playing = stream(seed, 0), [], {}
    while len(rounds) < count or playing:
        step = [next(draws) for _ in range(7)]
        for lane in range(64):
            roll = roll_of([draw >> lane & 1 for draw in step])
            if roll and lane not in playing and len(rounds) < count:
                rounds.append(playing.setdefault(lane, []))
            if roll and lane in playing:
                playing[lane].append(roll)
                if is_decided(playing[lane]):
                    del playing[lane]
    return rounds


def test_a_dice_file_gives_the_pinned_report(server):
    result = server.run("craps", "--dice", str(TEN_ROUNDS))
    assert result.stdout == (CASES / "craps-ten-rounds.out").read_text()
    assert (result.returncode, result.stderr) == (0, "")


def test_dice_saved_by_a_spreadsheet_give_the_same_report(server, tmp_path):
    path = tmp_path / "dice.csv"
    path.write_text(TEN_ROUNDS.read_text().replace(" ", ";"), encoding="utf-16", newline="\r\n")
    result = server.run("craps", "--dice", str(path))
    assert result.stdout == (CASES / "craps-ten-rounds.out").read_text()


def test_an_unfinished_round_is_mentioned_and_not_counted(server):
    result = server.run("craps", "--dice", "-", "--show", "0", input="34 22 51")
    assert result.stdout == "OVERALL:\n1 win(s), 0 loss(es)\n"
    assert "2 roll(s) of round 2" in result.stderr


def test_a_bad_face_is_reported_with_its_line(server):
    result = server.run("craps", "--dice", "-", input="# ours\n3 4\n3 9\n")
    assert (result.returncode, result.stdout) == (1, "")
    assert 'standard input: line 3: "9" is not a face' in result.stderr


def test_the_longest_dice_file_is_replayed_and_shown(server):
    result = server.run("craps", "--dice", "-", "--show", "1e5", input="34\n" * 100_000)
    assert result.stdout.count("WIN!") == 100_000


def test_the_default_report_names_a_seed_that_repeats_it(server):
    first = server.run("craps")
    assert len(re.findall("^(WIN|LOSS)!$", first.stdout, re.MULTILINE)) == 10
    overall = re.search(r"OVERALL:\n(\d+) win\(s\), (\d+) loss\(es\)\n\Z", first.stdout)
    assert int(overall[1]) + int(overall[2]) == 100_000
    seed = re.search(r"seed (\d+)", first.stderr)[1]
    assert server.run("craps", "--seed", seed).stdout == first.stdout
    assert report(server)["seed"] != seed


@pytest.mark.parametrize("seed", [0, 42, MASK])
def test_a_seed_means_what_the_manual_says(server, seed):
    reply = server.connect().ask(type="craps", seed=str(seed), rounds=500, show=500)
    assert reply["shown"] == rounds_by_the_manual(seed, 500)


@pytest.mark.heavy
def test_the_rounds_shown_are_the_rounds_counted(server):
    whole = report(server, "--seed", "7", "--show", "100,000")
    dice = [face for rolls in whole["shown"][:2000] for roll in rolls for face in roll]
    replayed = server.connect().ask(type="craps", dice=dice)
    assert totals(replayed) == totals(report(server, "--seed", "7", "--rounds", "2000"))
    assert sum(map(len, whole["shown"])) == whole["rolls"]
    assert report(server, "--seed", "7", "--rounds", "2e7")["shown"] == whole["shown"][:10]


@pytest.mark.parametrize("threads", [1, 3])
def test_one_seed_gives_one_result(start_server, threads):
    server = start_server("--threads", str(threads))
    for flags in [(), ("--kernel", "portable"), ("--stats",), ("--show", "999")]:
        reply = report(server, "--seed", "2024", "--rounds", "17000123", *flags)
        assert totals(reply) == (17000123, 8380144, 8619979, 57402971)


@pytest.mark.parametrize("count", ["1000000", "1,000,000", "1_000_000", "1e6"])
def test_counts_as_people_type_them(server, count):
    assert report(server, "--rounds", count)["rounds"] == 1_000_000


@pytest.mark.parametrize(
    "flags",
    [
        ("--rounds", "0"),
        ("--rounds", "2e12"),
        ("--rounds", "many"),
        ("--seed", "-1"),
        ("--show", "100001"),
        ("--seed", "1", "--dice", str(TEN_ROUNDS)),
    ],
)
def test_a_bad_flag_is_named(server, flags):
    result = server.run("craps", *flags)
    assert (result.returncode, result.stdout) == (2, "")
    assert flags[0] in result.stderr


def test_an_unknown_kernel_lists_the_known_ones(server):
    result = server.run("craps", "--kernel", "mmx")
    assert result.returncode != 0 and "portable" in result.stderr


def test_stats_append_the_analysis(server):
    plain = server.run("craps", "--seed", "42").stdout
    with_stats = server.run("craps", "--seed", "42", "--stats").stdout
    assert with_stats == plain + (CASES / "craps-seed-42.stats").read_text()


def test_json_carries_the_analysis(server):
    reply = server.connect().ask(type="craps", seed="42", stats=True)
    stats = reply["stats"]
    rate = stats["win_rate"]
    assert (rate["observed"], rate["expected"], rate["exact"]) == (0.49331, 244 / 495, "244/495")
    assert (rate["low"], rate["high"]) == pytest.approx((0.490212, 0.496409), abs=1e-6)
    assert stats["house_edge"]["observed"] == pytest.approx(0.01338)
    assert stats["rolls_per_round"]["observed"] == reply["rolls"] / 100_000
    for result in ("wins", "losses"):
        assert sum(row[result]["count"] for row in stats["come_out"]) == reply[result]
    assert report(server, "--seed", "42", "--stats")["stats"] == stats
