"""The page's checker of craps, held to records that the server makes, and to forgeries of them."""

import copy
import json
import random
import re

import pytest
from craps_players import NO_LIMITS, CrapsPlayer

pytestmark = pytest.mark.browser

HOUSES = [
    {},
    {"minimum": 500, "maximum": 500000, "chip": 100, "odds": [10], "field": [2, 3],
     "commission_on_wins": True, "working": ["place", "buy", "odds come"],
     "off": ["lay", "big", "hard", "odds dont-come"], "hop": [2, 31],
     "fire": [1, 2, 6, 29, 149, 299]},
    {"crapless": True, "chip": 25, "field": [3, 1, 1, 2, 0, 0, 0, 1, 0, 1, 4], "hop": [1, 33],
     "small_tall_all": [34, 35, 175]},
]
# Six points with every total among them, so that each side bet wins; then four, for fire's least.
POINTS = [(1, 3), (2, 3), (3, 3), (4, 4), (4, 5), (5, 5)]
CRAPS = [(1, 1), (1, 2), (5, 6), (6, 6)]
HOT_DICE = [(2, 2), *CRAPS, (2, 2), *(dice for dice in POINTS[1:] for _ in "ab"), (3, 3), (3, 4),
            *(dice for dice in POINTS[:4] for _ in "ab"), (4, 6), (1, 6), (6, 6), (2, 5)]
EVERY_ROLL = [(first, second) for first in range(1, 7) for second in range(1, 7)]

JUDGE = """
const [records, seat] = arguments;
return import(document.baseURI + 'craps/witness.js').then(({ CrapsWitness }) =>
  JSON.parse(records).map((events) => {
    const witness = new CrapsWitness(seat, events.some(({ scripted }) => scripted));
    const warnings = [];
    try {
      for (const { testimony, acknowledged, ...event } of events) {
        Object.assign(witness.testimony, testimony);
        witness.take(event, { wasAway: !seat, acknowledged });
        if (witness.warning) warnings.push(witness.warning);
      }
    } catch (error) {
      return `wrong: ${error.message}`;
    }
    return warnings.join() || 'right';
  }));
"""


def judge(page, records, seat=0):
    return page.run(JUDGE, json.dumps(records), seat)


def random_changes(chance, facts, state, bets):
    """Uneven stakes on most of what is open, some of them called off or working."""
    up = {each["bet"]: each["cents"] for each in bets}
    moments = {"always": True, "point_off": not state["point"], "point_on": state["point"],
               "new_shooter": state["new"], "after_seven": state["seven"], "never": False}
    for fact in facts:
        name, flat = fact["bet"], up.get(fact["bet"].removeprefix("odds "), 0)
        is_odds = fact["moment"] == "behind_flat"
        is_put = name.startswith("come on")
        if name in up or not (flat if is_odds else moments[fact["moment"]]):
            continue
        if chance.random() < (0.1 if is_put else 0.8 if fact["moment"] == "always" else 1):
            most = flat * fact["odds_limit"] // 100 if is_odds else 9999
            calls = [None, None, None, True, False] if fact["may_rest"] else [None]
            yield {"bet": name, "cents": chance.randint(max(fact["minimum"], 1), most),
                   "working": chance.choice(calls)}


def play_every_bet(server, house, rolls, chance):
    player = CrapsPlayer(server, checks=False).sit(10**9, table=f"t{chance.random()}"[-9:],
                                                   house=NO_LIMITS | house)
    facts = player.do(type="odds", house=house, layout=True)["bets"]
    state, bets = {"point": None, "new": True, "seven": True}, []
    for roll in range(1, rolls + 1):
        player.do(type="bet", roll=roll, bets=list(random_changes(chance, facts, state, bets)))
        player.ready(roll)
        rolled = player.expect(type="rolled", roll=roll)
        bets = player.expect(type="paid", roll=roll)["bets"]
        seven = sum(rolled["dice"]) == 7
        state = {"point": rolled["point"], "new": seven and state["point"], "seven": seven}
    player.do(type="leave")
    return facts, player.record()


def kind_of(bet):
    return re.sub(r"( on)? \d+\b", "", bet)


def test_every_bet_is_paid_as_the_server_pays_it_under_every_house_rule(start_site, visit):
    chance = random.Random(1)
    dice = HOT_DICE + chance.sample(EVERY_ROLL * 3, 108)
    site = start_site("--scripted-dice", ",".join(str(face) for pair in dice for face in pair))
    played = [play_every_bet(site, house, len(dice), chance) for house in HOUSES]
    results = [result for _, record in played for event in record
               for result in event.get("results", [])]
    offered = {fact["bet"] for facts, _ in played for fact in facts}
    fates = {(kind_of(result["bet"]), result["result"]) for result in results}
    assert fates >= {(kind_of(bet), fate) for bet in offered for fate in ("won", "lost")}
    assert {fate for _, fate in fates} >= {"pushed", "off", "travelled", "handed_back"}
    assert offered == {result["bet"] for result in results}
    assert judge(visit(site), [record for _, record in played]) == ["right"] * len(HOUSES)


@pytest.fixture
def honest(site):
    """Two rolls by two players who give shares, as seat 1 would have testified to them."""
    players = [CrapsPlayer(site).sit(shares=True) for _ in "ab"]
    for roll in (1, 2):
        for step in (lambda it: it.bet(roll, {"field": 5, "buy 4": 20 * roll}),
                     lambda it: it.ready(roll), lambda it: it.commit(roll),
                     lambda it: it.reveal(roll)):
            for player in players:
                step(player)
    record = players[0].record()
    for event in record:
        roll, testimony = event.get("roll"), event.setdefault("testimony", {"brings": 50000})
        if event["type"] == "staked" and event["seat"] == 1:
            felt = f"buy 4,{2000 * roll},{100 * roll},,,;field,500,0,,,"
            testimony.update(wanted={"roll": roll, "felt": felt, "accepted": True}, readyRoll=roll)
        elif event.get("ask") == "reveal":
            testimony.update(secret=players[0].share(roll), secretRoll=roll, opened=True)
    return record


class Forgery(list):
    def find(self, **fields):
        return next(event for event in self if fields.items() <= event.items())

    def change(self, where, **fields):
        self.find(**where).update(fields)
        return self

    def replace(self, where, *events):
        at = self.index(self.find(**where))
        self[at:at + 1] = events
        for seq, event in enumerate(self, 1):
            event["seq"] = seq
        return self

    def until(self, where):
        del self[self.index(self.find(**where)) + 1:]
        return self


def test_a_forged_record_is_caught_and_a_doubtful_one_warned_of(site, visit, honest):
    rolled, paid, closing = {"type": "rolled"}, {"type": "paid"}, {"ask": "commit"}
    listing, staked = {"ask": "reveal"}, {"type": "staked", "seat": 1}
    true = Forgery(honest)
    shares, commits = true.find(**rolled)["shares"], true.find(**listing)["commits"]
    first, second = true.find(**rolled)["dice"]
    bets = true.find(**staked)["bets"]
    void = {"type": "no_roll", "roll": 1, "seats": [1]}

    def forged():
        return Forgery(copy.deepcopy(honest))

    cases = {
        "right": forged(),
        "dice do not follow": forged().change(rolled, dice=[first % 6 + 1, second]),
        "secret is not the one": forged().change(rolled, secret=shares[0]),
        "committed, and then left out": forged().change(rolled, shares=[None, *shares[1:]]),
        "added after the others": forged().change(rolled, shares=[*shares[:7], shares[0]]),
        "not the one that it committed to":
            forged().change(rolled, shares=shares[1::-1] + shares[2:]),
        "point does not follow": forged().change(rolled, point=12),
        "not paid by the rules": forged().change(paid, cash=true.find(**paid)["cash"] - 1),
        "seat 1 was not paid": forged().replace(paid),
        "before bets closed": forged().replace(closing),
        "listed a second time":
            forged().replace(listing, *(dict(true.find(**listing)) for _ in "ab")),
        "changed after bets closed":
            forged().replace(closing, dict(true.find(**closing)), dict(true.find(**staked))),
        "nobody was ready": forged().replace({"type": "readied"}).replace({"type": "readied"}),
        "do not add up": forged().change(staked, cash=1),
        '"staked" move of yours':
            forged().change(staked, bets=[{**each, "bet": each["bet"].replace("field", "two")}
                                          for each in bets]),
        "closed the bets without it":
            forged().change(staked, type="nothing"),
        "commitment of yours that you did not make":
            forged().change(listing, commits=[commits[1], *commits[1:]]),
        "accepted your commitment":
            forged().change(listing, commits=[None, *commits[1:]], acknowledged=True),
        "accepted your share": forged().replace(rolled, {**void, "acknowledged": True}),
        "says that it never came": forged().replace(rolled, dict(void)).until(void),
        "not as you saw it before":
            forged().change({"seq": 1}, testimony={"seq": 3, "digest": "0"}),
        "where event 3 belongs": forged().change({"seq": 3}, seq=4),
        "malformed": forged().change(paid, results=None),
    }
    for words, verdict in zip(cases, judge(visit(site), list(cases.values()), seat=1), strict=True):
        assert words in verdict
        assert verdict.startswith("wrong") != (words in ("right", "says that it never came"))
