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
          "odds come": "0/1", "put 6": "1/11", "hop 2 3": "1/9", "hop 3 3": "5/36", "world": "2/15"}),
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
    assert [line[:15].strip() for line in lines[1:74]] == list(edges(server))
    assert lines[1].split() == ["pass", "1.4141%", "#", "7/495"]
    assert server.run("odds", "--csv").stdout.startswith("bet,edge,percent\npass,7/495,1.414")


@pytest.mark.parametrize("flags, cause", [
    ("--field 2", "--field takes what 2 and 12 pay"),
    ("--fire 24,249,1,000", "commas only between them"),
    ("--odds lots", "--odds takes whole numbers"),
    ("--odds 1001x", "--odds must be a whole number from 0 to 1000"),
    ("--working field", '--working takes any of "odds come"'),
    ("--chip 0", "--chip must be from $0.01"),
])
def test_a_bad_house_rule_is_bad_usage(server, flags, cause):
    done = server.run("odds", *flags.split())
    assert done.returncode == 2 and cause in done.stderr


def test_messages(server):
    peer = server.connect()
    assert len(peer.do(type="odds", house={"crapless": True, "odds": [2]})["bets"]) == 85
    assert peer.refusal(type="odds", house={"easy": True}) == "bad_request"
    assert peer.refusal(type="odds", trials=5) == "bad_request"
