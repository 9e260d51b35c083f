import json
from fractions import Fraction

import pytest
from harness import VALIDATORS


def edges(server, *flags):
    done = server.run("odds", "--json", *flags)
    assert done.returncode == 0, done.stderr
    bets = [json.loads(line) for line in done.stdout.splitlines()]
    for bet in bets:
        VALIDATORS["odds_bet"].validate(bet)
        if bet["edge"]:
            assert bet["percent"] == pytest.approx(100 * Fraction(bet["edge"]))
    return {bet["bet"]: bet["edge"] or round(bet["percent"], 4) for bet in bets}


@pytest.mark.parametrize("flags, expected", [
    ("", {"pass": "7/495", "dont-pass": "3/220", "place 6": "1/66", "buy 4": "1/21", "lay 4": "1/41",
          "field": "1/18", "hard 4": "1/9", "horn": "1/8", "small": "139241/760760", "fire": 20.7628,
          "odds come": "0/1", "put 6": "1/11", "hop 2 3": "1/9", "hop 3 3": "5/36", "world": "2/15",
          "place 4 to lose": "1/33", "place 5 to lose": "1/40", "place 6 to lose": "1/55",
          "horn high 11": "11/90", "horn high 2": "23/180", "hi-lo": "5/36", "hop the 7s": "1/9",
          "pass with odds": "7/1870", "come with odds": "7/1870", "dont-pass with odds": "3/1100"}),
    ("--odds none", {"pass with odds": "7/495"}),
    ("--odds 2x", {"pass with odds": "1/165"}),
    ("--crapless", {"pass": "373/6930", "place 2": "1/14", "place 11": "1/16", "dont-pass": None}),
    ("--field 2,3", {"field": "1/36"}),
    ("--field 3,3", {"field": "0/1"}),
    ("--field 2,1,1,1,0,0,0,1,1,1,2", {"field": "-1/6"}),
    ("--commission-on-wins", {"buy 4": "1/60", "lay 4": "1/60"}),
    ("--hop 16,31", {"hop 1 2": "1/18", "hop 4 4": "1/9", "twelve": "5/36"}),
    ("--small-tall-all 34,30,150", {"small": "1687/21736", "tall": "139241/760760"}),
    ("--fire 10,200,2000", {"fire": 24.8562}),
])
def test_exact_edges(server, flags, expected):
    found = edges(server, *flags.split())
    assert {bet: found.get(bet) for bet in expected} == expected


def test_table_is_plain_and_lists_every_bet(server):
    lines = server.run("odds").stdout.splitlines()
    assert all(len(line) < 80 and line.isascii() for line in lines)
    assert [line[:19].strip() for line in lines[1:lines.index("")]] == list(edges(server))
    assert lines[1].split() == ["pass", "1.4141%", "0.4189%", "1.00", "1", "to", "1", "7/495"]
    assert "field pays 1 to 1, 2 to 1 on 2 and 12." in lines


def test_what_each_bet_pays(server):
    def rows(**fields):
        return {bet["bet"]: bet for bet in server.connect().do(type="odds", **fields)["bets"]}

    bets = rows(house={"field": [2, 3]})
    for name, pays in {
        "place 6": "7 to 6", "place 4 to lose": "5 to 11", "hard 4": "7 to 1", "hop 1 1": "30 to 1",
        "field": "1 to 1, 2 to 1 on 2, 3 to 1 on 12", "buy 10": "2 to 1, less 5%",
        "odds pass": "2 to 1 on 4 and 10, 3 to 2 on 5 and 9, 6 to 5 on 6 and 8",
        "odds dont-come": "1 to 2 on 4 and 10, 2 to 3 on 5 and 9, 5 to 6 on 6 and 8",
        "horn": "27 to 4 on 2 and 12, 3 to 1 on 3 and 11", "any-craps": "7 to 1",
        "fire": "24 to 1 for 4, 249 to 1 for 5, 999 to 1 for 6 points",
    }.items():
        assert bets[name]["pays"] == pays
    assert bets["come"]["when"] == "while there is a point"
    slots = rows(layout=True, house={"minimum": 500, "chip": 100})
    assert {"pays": "6 to 5", "unit": 500, "odds_limit": 500, "moment": "behind_flat",
            "may_rest": True}.items() <= slots["odds pass on 6"].items()
    assert {"moment": "never", "contract": True, "minimum": 500}.items() <= slots["pass on 4"].items()


def test_figures_match_closed_forms(server):
    bets = {bet["bet"]: bet for bet in server.connect().do(type="odds")["bets"]}
    for name, rolls, variance in [
        ("pass", 557 / 165, 1 - (7 / 495) ** 2),
        ("dont-pass", 557 / 165, 35 / 36 - (3 / 220) ** 2),
        ("place 6", 36 / 11, 5 / 11 * 6 / 11 * (13 / 6) ** 2),
        ("buy 4", 4, 1 / 3 * 2 / 3 * (3 / 1.05) ** 2),
        ("hard 8", 36 / 11, 1 / 11 * 10 / 11 * 10 ** 2),
        ("twelve", 1, 35 * 31 ** 2 / 36 ** 2),
        # Every point wins 7 flat bets, and loses 4, 5 or 6.
        ("pass with odds", 557 / 165, 1 / 3 - (7 / 495) ** 2 + sum(
            2 * ways / 36 * (ways * 7 ** 2 + 6 * (ways + 1) ** 2) / (ways + 6) for ways in (3, 4, 5))),
    ]:
        assert bets[name]["rolls"] == pytest.approx(rolls), name
        assert bets[name]["percent_per_roll"] == pytest.approx(bets[name]["percent"] / rolls), name
        assert bets[name]["standard_deviation"] ** 2 == pytest.approx(variance), name
    assert round(bets["pass with odds"]["percent"], 3) == 0.374


def test_the_chance_of_a_long_hand(server):
    def chance(rolls, *flags):
        hand = json.loads(server.run("odds", "--hand", rolls, "--json", *flags).stdout)
        assert hand["rolls"] == rolls
        return hand["chance"]

    assert round(1 / chance(154)) == 5_590_264_072 and round(chance(50), 6) == 0.000861
    assert (chance(1), chance(2), chance(3)) == (1, 1, pytest.approx(8 / 9))
    assert chance(3, "--crapless") == pytest.approx(31 / 36) and chance(4000, "--crapless") > 0
    assert server.run("odds", "--hand", 154).stdout == "A hand of 154 rolls or more: 1 in 5,590,264,072\n"
    assert server.run("odds", "--hand", 2, "--csv").stdout == "rolls,chance\n2,1\n"


@pytest.mark.parametrize("flags, cause", [
    ("--field 2", "--field takes what 2 and 12 pay"),
    ("--fire 24,249,1,000", "commas only between them"),
    ("--odds lots", "--odds takes whole numbers"),
    ("--odds 1001x", "--odds must be a whole number from 0 to 1000"),
    ("--working field", '--working takes any of "odds come"'),
    ("--hand 4001", "--hand"),
    ("--chip 0", "--chip must be from $0.01"),
])
def test_a_bad_house_rule_is_bad_usage(server, flags, cause):
    done = server.run("odds", *flags.split())
    assert done.returncode == 2 and cause in done.stderr


def test_messages(server):
    peer = server.connect()
    assert len(peer.do(type="odds", house={"crapless": True, "odds": [2]})["bets"]) == 93
    assert peer.refusal(type="odds", house={"easy": True}) == "bad_request"
    assert peer.refusal(type="odds", trials=5) == "bad_request"
