"""An evening ends in ruin only when that is certain, however its length is given."""
import pytest
from harness import SOURCE


@pytest.fixture
def summary(server):
    peer = server.connect()

    def summary(text, **fields):
        reply = peer.do(type="strategy", strategies=[{"name": "test", "text": text}], **fields)
        return reply["strategies"][0]

    return summary


@pytest.mark.parametrize("how", [{"exact": True}, {"trials": 20, "seed": "1"}])
@pytest.mark.parametrize("later", [
    "pass 10 after 600 rolls",
    "n starts at 0\nadd 1 to n\nif n is over 600: pass 10",
])
def test_a_bet_that_is_far_off_is_waited_for(summary, later, how):
    answer = summary("field 5000\n" + later, rolls=602, **how)
    assert answer["wagered"] > 0
    assert answer["ruined"] == 0


@pytest.mark.parametrize("rest", [
    "n starts at 0\nadd 1 to n",
    "n starts at 0\nadd 1 to n\npass 2000 + n after 600 rolls",
    "odds pass 10 after 600 rolls",
    "n starts at 0\nadd 1 to n\nwhile the point is on: pass 10",
])
def test_a_count_without_end_does_not_put_ruin_off(summary, rest):
    answer = summary("field 5000\n" + rest, rolls=1000, trials=5, seed="1")
    assert (answer["ruined"], answer["rolls"]) == (1, 0)


@pytest.mark.parametrize("text", [
    (SOURCE / "strategies" / "five-count.craps").read_text(),
    "pass 30 after 15 rolls without a 7",
])
def test_a_goal_alone_is_a_goal_with_the_longest_evening(summary, text):
    terms = {"bankroll": 10000, "goal": 20000, "seed": "1", "trials": 200}
    alone, long = summary(text, **terms), summary(text, rolls=10**6, **terms)
    for figure in ["mean", "ruined", "reached", "rolls", "rolls_to_ruin", "rolls_played"]:
        assert alone[figure] == long[figure], figure


@pytest.mark.parametrize("text", [
    "while the point is on: pass 10",
    "n starts at 0\nadd 1 to n\nif n is under 0: pass 10",
])
def test_a_strategy_that_never_bets_does_not_wait_for_the_goal(summary, text):
    answer = summary(text, goal=200000, trials=5, seed="1")
    assert (answer["unfinished"], answer["rolls"]) == (1, 0)
