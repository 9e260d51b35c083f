"""The review of a game of bluff, at the terminal and as a request."""

import pytest
from test_bluff_client import Opponent, open_table, own_dice

FOLDS_A_SIX = dict(round=1, ante=100, cap=5000, first=True, history="crf", dice=[6], cents=-100)


def test_the_request_gives_the_terminals_review(server):
    client = open_table(server, answers="100\nc\nc\nf\nn")
    Opponent(server).play(["call", "raise"], until="game_over")
    assert client.finish() == 0
    report = server.connect().do(type="review", rounds=[
        dict(FOLDS_A_SIX, cap=10000, history="cc/crf", dice=own_dice(client.out.text))])
    printed = client.out.text.split(report["heading"])[1].split('"dice chart"')[0]
    parts = [f"{'+' * (part['cents'] > 0)}{'-' * (part['cents'] < 0)}"
             f"${abs(part['cents']) / 100:.2f} {part['label']}" for part in report["parts"]]
    assert printed.split() == " ".join(sum(report["notes"], parts)).split()
    assert sum(part["cents"] for part in report["parts"]) == -100


@pytest.mark.parametrize("level, errs", [("easy", True), ("normal", True), ("perfect", False)])
def test_what_beats_a_weak_bot_is_not_called_a_mistake(server, level, errs):
    report = str(server.connect().do(type="review", opponent=level, rounds=[FOLDS_A_SIX]))
    assert "Round 1: folding with a 6" in report
    played = server.run("play", "--bot", "--rules", "bluff", "--level", level,
                        input="100\n" + "c\n" * 5 + "n\n").stdout
    for text in (report, played):
        assert ("assumes a perfect opponent" in text, "mistake" in text) == (errs, not errs)


def test_rounds_that_cannot_be_reviewed_are_counted(server):
    peer = server.connect()
    assert "heading" not in peer.do(type="review", rounds=[dict(round=1, cents=5)])
    all_in = dict(FOLDS_A_SIX, cap=40, history="/", dice=[1, 2], cents=-40)
    report = peer.do(type="review", rounds=[all_in] * 999 + [dict(round=2, cents=5)])
    assert report["parts"][-1] == dict(cents=5, label="1 round that could not be reviewed")


def test_what_is_no_round_is_refused(server):
    peer = server.connect()
    for wrong in [dict(history=history) for history in
                  ["", "f", "cc", "cx", "ccc", "rrrc/cc", "crf/", "cc/cc/", "cc/" + "r" * 99]] + [
                      dict(history="cc/cc"), dict(dice=[7]), dict(cap=0), dict(cap=100)]:
        assert peer.refusal(type="review", rounds=[FOLDS_A_SIX | wrong]) == "bad_request", wrong
    assert peer.refusal(type="review", rounds=[1]) == "bad_request"
    assert peer.refusal(type="review", rounds=[FOLDS_A_SIX] * 1001) == "too_large"
