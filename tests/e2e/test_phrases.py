"""The words that players use, and the warnings about lines that do not mean what they seem to."""

import json
import re

import pytest
from harness import CASES

PHRASES = [line.split("\t") for line in (CASES / "phrases.tsv").read_text().splitlines()[1:]]


@pytest.fixture
def ask(server):
    peer = server.connect()

    def ask(text, log=None, **fields):
        strategies = [{"name": "s", "text": text.replace("|", "\n")}]
        return peer.ask(type="strategy", strategies=strategies, log=log, **fields)

    return ask


def moves(reply):
    """What changes before each roll: "pass 10|odds pass on 4 30, -field 5|"."""
    assert "replay" in reply, reply
    return "|".join(
        ", ".join(f"{'-' * (move['move'] == 'taken_down')}{move['bet']} {move['cents'] / 100:g}"
                  for move in roll["moves"]) for roll in reply["replay"]["rolls"])


def test_every_pinned_phrase(ask):
    assert len(PHRASES) == 25
    for text, log, wealth, meaning in PHRASES:
        replay = ask(text, log)["replay"]
        assert (replay["wealth"] / 100, replay["warnings"]) == (float(wealth), []), meaning


STORIES = [
    # Odds follow their own line's bets, whatever rule that line is in.
    ("on the come-out: don't pass 10 with 5x odds", "22 11", "dont-pass 10|odds dont-pass on 4 50"),
    ("come 10 with $20 odds while no come bets", "22 33 11", "|come 10|odds come on 6 20"),
    ("put 6 for 10 with triple odds", "22 11", "|come on 6 10, odds come on 6 30"),
    ("if the point is 4: come 5 with single odds|otherwise: come 10", "22 33 22 55 44 11",
     "|come 5|come 5, odds come on 6 5|odds come on 4 5|come 10|come 10"),
    ("come 10, up to 2 come bets made this shooter", "22 56 56 56 34 22 11",
     "|come 10|come 10||||come 10"),
    # Moments
    ("lay 4 40|on the first hit of lay 4: field 5", "33 34 34 34",
     "lay 4 40||lay 4 40, field 5|lay 4 40, field 5"),
    ("place 6 6|on every third hit of place 6: field 1", "22" + " 33" * 7,
     "place 6 6||||field 1|||field 1"),
    ("place 6 6|press it on the 2nd hit of place 6", "22 33 34 22 33 33 11",
     "place 6 6|||place 6 6|||place 6 12"),
    ("s starts at 10|pass s|on the second loss in a row on pass: double s",
     "11 11 22 45 45 34 34", "pass 10|pass 10|pass 20||||pass 20"),
    # "It", for bets that stay up, come down or travel
    ("pass 10|when pass wins: press it", "22 22 34 11 11", "pass 10||pass 20|pass 40|pass 10"),
    ("come 10|when come wins: parlay it", "22 33 33 11", "|come 10|come 10|come 20"),
    ("buy 4 and 10 for 20|when buy 4 wins: press it; press buy 10", "33 22 11",
     "buy 4 20, buy 10 20||buy 4 40, buy 10 40"),
    ("place 6 and 8 for 12|when an 8 is rolled: lower it one unit", "22 44 11",
     "place 6 12, place 8 12||place 8 6"),
    ("field 5|when the field wins: press it by half the payout", "66 33 33",
     "field 5|field 10|field 5"),
    ("hard 4 1|when hard 4 wins: move it to 10", "22 11", "hard 4 1|hard 4 1, hard 10 1"),
    ("pass 10|when pass loses: take it down until the next shooter", "11 22 34 11",
     "pass 10|||pass 10"),
    ("come 5, up to 1 come bet|when come wins: place the number that hit for 6", "22 33 33 11",
     "|come 5||come 5, place 6 6"),
    ("small 1|when small wins: field the payout", "11 12 22 23 33 11", "small 1|||||field 30"),
    # A progression lasts, and a press does not.
    ("dont-pass 10|when dont-pass loses: double it", "34 66 11 11",
     "dont-pass 10|dont-pass 20|dont-pass 20|dont-pass 20"),
    ("pass 10|when pass loses: add $5 to the bet|when pass wins: reset the bet", "11 11 34 11",
     "pass 10|pass 15|pass 20|pass 10"),
    ("place 6 for 6|when place 6 loses: double the bet|when place 6 wins: go back to $6",
     "22 34 22 33 11", "place 6 6||place 6 12||place 6 6"),
    ("pass 10|field 5|when the field loses: triple the pass bet", "34 11",
     "pass 10, field 5|pass 30, field 5"),
    ("inside 22|when the shooter sevens out: double the bet|when place bets win: go back to $22",
     "22 34 22 33 11", "place 5 5, place 6 6, place 8 6, place 9 5||"
     "place 5 10, place 6 12, place 8 12, place 9 10||place 5 5, place 6 6, place 8 6, place 9 5"),
    ("pass 10 with single odds|after a loss: double my bet|on a win: let it ride", "22 34 34 11",
     "pass 10|odds pass on 4 10|pass 20|pass 40"),
    # Amounts and stops
    ("lay 5 and 6 to win 20|place 8 to win 14", "11", "place 8 12, lay 5 30, lay 6 24"),
    ("field 11 rounded up to $5|two 12.5 to the nearest 5|yo 7.9 rounded down", "11",
     "field 15, two 15, eleven 7"),
    ("field 100|quit when 20% up", "22 22 22", "field 100|field 100|"),
    ("field 100|quit when down 10% from the peak", "66 33 33 33", "field 100|field 100|field 100|"),
    ("pass 10 and field 5 if the point is on", "22 11", "|field 5"),
    # Lists
    ("r is the list 5|field first of r + last of r + 1|when field wins: drop first and last of r",
     "22 22", "field 11|field 1"),
    ("r is the list 1, 2, 3|field length of r|drop last of r|reset r if r is empty", "11 11 11 11",
     "field 3|field 2|field 1|field 3"),
    # Bets and standard calls
    ("hop the 8s for $3|horn high aces 5|place 4 and 10 to lose for 11", "11",
     "hop 2 6 1, hop 3 5 1, hop 4 4 1, place 4 to lose 11, place 10 to lose 11, horn high 2 5"),
    ("place across $52 except the point", "22 22 33 11",
     "|||place 4 10, place 5 10, place 8 12, place 9 10, place 10 10"),
    ("$27 across", "33 33 23 11", "|||place 4 5, place 6 6, place 8 6, place 9 5, place 10 5"),
    ("place inside $17 except the point", "23 11", "|place 6 6, place 8 6, place 9 5"),
    # A strategy's own names come before the words of the language.
    ("it starts at 1|bet starts at 2|high starts at 4|raise starts at 3|double it|double the bet|"
     "horn high - 2|raise on the field|two it|yo bet", "11", "field 3, two 2, eleven 4, horn 2"),
    ("unit starts at 7|field 2 units", "11", "field 14"),
]


def test_stories(ask):
    for text, log, expected in STORIES:
        assert moves(ask(text, log)) == expected, text


@pytest.mark.parametrize("loose, strict", [
    ("pass line $10|take 3-4-5x odds", "pass 10|odds pass 3-4-5"),
    ("pass 5|don't come 5|lay double odds", "pass 5|dont-come 5|odds dont-come 2x"),
    ("keep two come bets of $10 with full odds", "come 10 with max odds, up to 2 come bets"),
    ("hedge with a $5 hard 4 and hard 10 every roll", "hard 4 and 10 for 5"),
    ("$30 each on the 6 and 8|after the first hit, regress both to $12",
     "place 6 and 8 for 30|on the first hit of place: change place 6 and 8 to 12"),
    ("6 and 8 for $6 each|when the 6 hits, press", "place 6 and 8 6|when place 6 wins: press it"),
    ("pass $10|double after each win|after 3 wins in a row start over|reset on a loss",
     "s steps through 10, 20, 40|pass s|when pass wins: step s forward|when pass loses: reset s"),
    ("1. $10 on the 5, $12 on the 6, field $5 every roll", "place 5 10|place 6 12|field 5"),
    ("wait for three non-field rolls, then bet $5 on the field",
     "field 5 after 3 rolls without a field number"),
    ("$66 inside|after one hit, regress to $22 inside",
     "inside 66|when inside wins: regress inside to 22"),
    ("field $5 once the point is set", "field 5 while the point is on"),
    ("pass $10|up $5 after a loss, down $5 after a win",
     "pass 10|when pass loses: add 5 to the bet|when pass wins: subtract 5 from the bet"),
    ("place 6 and 8 for $18 as a hedge|on the first hit: drop both to $6",
     "place 6 and 8 for 18|on the first hit of place: change place to 6"),
    ("place 6 and 8 for 6|after 2 hits take them down",
     "place 6 and 8 for 6|after 2 hits on place this shooter: take down place until next shooter"),
    ("field $5|on losses add $5", "field 5|when field loses: add 5 to the bet"),
    ("field $10|stop if I lose $30|win goal $40", "field 10|quit when down 30 or up 40"),
    ("hard 6 for $1|if it wins, parlay it once",
     "hard 6 1|when hard 6 wins and the bet is 1: parlay it"),
    ("inside 22|bets off after 2 rolls this shooter",
     "inside 22|place off if 2 rolls this shooter"),
    ("if the point is on:|  if the point is 6: two 1|otherwise:|  yo 1|field 5",
     "two 1 if the point is 6|yo 1 if the point is off|field 5"),
])
def test_loose_wording_plays_as_the_strict_does(ask, loose, strict):
    def wealth(text):
        reply = ask(text, seed="4", trial=1, rolls=200, bankroll=10 ** 8)
        assert "replay" in reply, reply
        return [roll["wealth"] for roll in reply["replay"]["rolls"]]

    assert wealth(loose) == wealth(strict)


@pytest.mark.parametrize("line", [
    "parlay once", "parlay one time", "parlay hard 6 once", "let it ride once", "let it once ride",
    "if the point is on: parlay once", "parlay once after a win",
])
def test_a_parlay_made_once_collects_the_second_win(ask, line):
    reply = ask(f"hard 6 for $1|{line}", "22 33 33 33 11")
    assert moves(reply) == "hard 6 1||hard 6 10|hard 6 1|hard 6 10"
    assert reply["replay"]["warnings"] == []


@pytest.mark.parametrize("text, log, expected", [
    ("hard 6 1|parlay", "22 33 33 11", "hard 6 1||hard 6 10|hard 6 100"),
    ("come 10|parlay once", "22 33 33 56 11", "|come 10|come 10|come 20|come 10"),
    ("hard 6 1|when hard 6 wins: hard 6 1; parlay it once", "22 33 33 11",
     "hard 6 1||hard 6 10|hard 6 1"),
    ("place 6 6|on a win press it one time", "22 33 33 11", "place 6 6||place 6 12|"),
])
def test_what_a_win_puts_back(ask, text, log, expected):
    assert moves(ask(text, log)) == expected


@pytest.mark.parametrize("line, stakes", [
    ("parlay twice", "1 10 100 1"), ("parlay it 2 times", "1 10 100 1"),
    ("on a win press it twice", "1 2 4 1"), ("on a win double the bet once", "1 2 2 2"),
    ("on a win press it by $6 once", "1 7 1 7"), ("parlay once, then take it down", "1 10 1 10"),
])
def test_a_count_is_kept(ask, line, stakes):
    made = moves(ask(f"hard 6 1|{line}", "22 33 33 33 11"))
    assert " ".join(re.findall(r"hard 6 (\d+)", made)) == stakes


@pytest.mark.parametrize("line", ["field $5 once", "on a win parlay it once and take it down"])
def test_a_count_that_cannot_be_kept_is_refused(ask, line):
    assert ask(f"hard 6 1|{line}", "33")["message"].startswith("s:2:")


def test_a_refusal_quotes_the_word_that_was_typed(ask):
    for line, mistake in [("field 5 DP", '2:9: unexpected "DP"'),
                          ("always field 5 zzz", '2:16: unexpected "zzz"')]:
        assert mistake in ask(f"field 5|{line}")["message"]


def test_a_line_that_half_ran_is_not_said_to_have_done_nothing(ask):
    reply = ask("pass $20|down $5 after a win, up $5 after a loss", "34 34")
    [warning] = reply["replay"]["warnings"]
    assert not warning["never_acted"] and "the part at column 22" in warning["message"]


def test_two_hits_is_a_count_unless_there_is_a_bet_on_two(ask):
    assert moves(ask("place 6 6|quit after two hits", "22 33 33 11")) == "place 6 6|||-place 6 6"
    assert moves(ask("two 1|quit after two hits", "33 11 33")) == "two 1|two 1|"


def test_a_pressed_bet_that_is_put_back_is_warned_of(ask):
    text = "place 6 12|when place 6 wins: press it|after the second hit take it down"
    warnings = ask(text, "22 33 33 11")["replay"]["warnings"]
    assert [warning["reason"] for warning in warnings] == ["put_back"]


def test_a_call_for_all_six_numbers_stays_one(ask):
    assert moves(ask("place across $416", "11")).count("place") == 6  # also 16 times $26


@pytest.mark.parametrize("text, reason, advice, remedy", [
    ("s starts at 10|pass s|after 2 losses in a row on pass: double s", "repeats", "on the second",
     "s starts at 10|pass s|on the second loss in a row on pass: double s"),
    ("place 6 12|after 1 win on place 6: press place 6 by $6", "repeats", "on the first hit",
     "place 6 12|on the first hit of place 6: press place 6 by $6"),
    ("s starts at 6|place 6 s|when place 6 wins: add 6 to s", "stays_as_it_is", "place 6 to s",
     "s starts at 6|place 6 s|when place 6 wins: add 6 to s; change place 6 to s"),
    ("buy 4 and 10 for 20|when buy 4 wins: press buy 4 and 10", "came_down", '"press it"',
     "buy 4 and 10 for 20|when buy 4 wins: press it; press buy 10"),
    ("pass 5|field 5|when pass and field win: two 1", "and_means_or", "pass wins and field wins",
     "pass 5|field 5|when pass wins and field wins: two 1"),
    ("place the point 30", "stays_as_it_is", "when the point is made: take down",
     "place the point 30|when the point is made: take down the place bets"),
    ("field 5 after the point is set", "only_once", "while the point is on",
     "field 5 while the point is on"),
    ("place 6 6|press once", "repeats", "wins: press it once",
     "place 6 6|when place 6 wins: press it once"),
    ("place 6 6|press it once the point is on", "repeats", "before every roll",
     "place 6 6|when place 6 wins: press it"),
    ("place 6 6|when place 6 wins: move it to 8|when place 8 wins: press it once", "repeats",
     "under $12", "place 6 6|when place 6 wins: move it to 8|"
     "when place 8 wins and the amount on it is under $12: press it"),
    ("pass 1/40 times wealth", "cut_fraction", "wealth * 1 / 40", "pass wealth * 1 / 40"),
    ("place inside $50", "uneven_amount", "$44 or $66", "place inside $44"),
    ("place across $30", "uneven_amount", "$27 (leaving out the point) or $32", "place across $27"),
])
def test_a_surprise_gets_advice_that_removes_it(ask, text, reason, advice, remedy):
    def warnings(text):
        found = ask(text, trials=200, rolls=30, seed="1", bankroll=10 ** 10)["strategies"][0]
        return {warning["reason"]: warning["message"] for warning in found["warnings"]}

    assert advice in warnings(text)[reason] and warnings(remedy) == {}


def test_mistakes(ask):
    for text, cause in [
        ("pass 10|field 5|double the bet", "s:3:1: say which bet"),
        ("field 5 with double odds", "s:1:9: only a pass"),
        ("r is the list 1, 2|pass r", '"first of r"'), ("r is the list 100,200", "a space"),
        ("place inside 22, up to 2 place bets", "one bet"), ("pass 5 rounded to 0", "zero"),
        ("pass 5|field 5|quit on the first hit", "say which bet"),
        ("pass 1 with 1x odds|" * 200, "limit of 500"),
        ("".join(f"r{n} is the list 1|" for n in range(5)), "limit of 4 lists"),
    ]:
        assert cause in ask(text).get("message", ""), text


def test_an_evening_that_outgrows_a_list_ends_with_a_warning(ask):
    replay = ask("r is the list 1|field 1|append 1 to r", "22 " * 260)["replay"]
    assert (replay["ended"], replay["wealth"]) == ("quit", 100000 + 249 * 100)
    assert [warning["reason"] for warning in replay["warnings"]] == ["list_limit"]


def test_labouchere_bets_a_lone_number_once_and_starts_again(server):
    done = server.run("strategy", "labouchere", "--dice", "-", "--json",
                      input="11 34 34 11 34 34")
    stakes = [json.loads(roll)["moves"][0]["cents"] // 100 for roll in done.stdout.splitlines()]
    assert stakes == [50, 60, 60, 30, 60, 50]
