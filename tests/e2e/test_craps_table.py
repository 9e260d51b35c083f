"""The craps table, over the wire. What its clocks do is in tests/unit/craps_table.c."""

import itertools
import json
import random
import subprocess
import sys

import pytest
import strategy_reference as reference
from craps_players import CRAPS, NO_LIMITS, CrapsPlayer, craps_dice, roll_together
from harness import PATIENCE, SOURCE, dice, sha256

READY = {path.stem: path.read_text() for path in sorted((SOURCE / "strategies").glob("*.craps"))}


@pytest.fixture
def scripted(start_server):
    return lambda faces, *flags: start_server("--scripted-dice", ",".join(faces.replace(" ", "")),
                                              *flags)


def test_one_player_plays_a_point(scripted):
    ada = CrapsPlayer(scripted("24 33")).sit(name="Ada", house={"minimum": 500, "chip": 100})
    ada.bet(1, {"pass": 10, "place 8": 12})
    assert roll_together([ada], 1)["point"] == 6
    assert ada.last(type="paid")["bets"] == [{"bet": "pass on 6", "cents": 1000},
                                             {"bet": "place 8", "cents": 1200}]
    ada.bet(2, {"odds pass on 6": 50, "hard 6": 1})
    assert roll_together([ada], 2)["point"] is None
    paid = ada.last(type="paid")
    assert {result["bet"]: result["gain"] for result in paid["results"]} == {
        "pass on 6": 1000, "odds pass on 6": 6000, "hard 6": 900}
    assert paid["cash"] == 50000 + 7900 - 1200
    assert [event["type"] for event in ada.events[:3]] == ["snapshot", "seated", "brought"]
    assert ada.record() == ada.events


def test_a_refusal_gives_its_reason_and_changes_nothing(scripted):
    ada = CrapsPlayer(scripted("22")).sit(house={"minimum": 500, "maximum": 100000})

    def refused(roll, bets, code, words):
        seen = len(ada.caught_up())
        error = ada.ask(**ada.bet_request(roll, {"field": 5, **bets}))
        assert (error["code"], words in error["message"]) == (code, True), error
        assert len(ada.caught_up()) == seen

    refused(1, {"come": 10}, "bad_bet", "A come bet needs a point. Try pass 10.")
    refused(1, {"pass": 4}, "bad_bet", "minimum for pass is $5")
    refused(1, {"pass": 1001}, "bad_bet", "maximum for pass is $1,000")
    refused(1, {"pass": 496}, "insufficient_funds", "you have $495")
    refused(1, {"pass": -5}, "negative_amount", "negative")
    refused(1, {"place 7": 5}, "bad_bet", 'no bet "place 7"')
    refused(1, {"pass on 4": 5}, "bad_bet", "Only the dice")
    refused(1, {"pass": (5, False)}, "bad_bet", "always works")
    refused(2, {}, "out_of_turn", "roll 2")
    ada.bet(1, {"pass": 10})
    roll_together([ada], 1)
    refused(2, {"pass on 4": 5}, "bad_bet", "cannot come down")
    refused(2, {"pass": 10}, "bad_bet", "Try come 10")
    refused(2, {"odds pass on 4": 31}, "bad_bet", "at most $30")
    refused(2, {"odds come on 5": 10}, "bad_bet", "you have none on the 5")
    refused(2, {"fire": 1}, "bad_bet", "first roll")
    refused(2, {"small": 1}, "bad_bet", "after a 7")
    for bets in [None, [1], [{"bet": "pass"}], [{"bet": "pass", "cents": 5.5}]]:
        assert ada.refusal(type="bet", roll=2, bets=bets) == "bad_request"
    assert ada.refusal(type="bet", roll=2, bets=[{"bet": "field", "cents": 0}] * 251) == "too_large"
    assert ada.refusal(type="wager", round=1, roll=1, cents=5) == "out_of_turn"


def test_requests_are_safe_to_send_again(server):
    ada, bob = CrapsPlayer(server).sit(), CrapsPlayer(server).sit()
    for _ in range(2):
        ada.do(type="bring", cents=70000)
        ada.bet(1, {"pass": 10})
    for _ in range(2):
        ada.ready(1)
    assert [event["type"] for event in ada.caught_up()[-3:]] == ["brought", "staked", "readied"]
    assert ada.last(type="staked")["cash"] == 69000
    assert ada.refusal(type="bring", cents=50000) == "out_of_turn"
    ada.bet(1, {"pass": 10})  # takes the ready back
    bob.ready(1)
    assert bob.last(type="prompt")["ask"] == "bet"
    ada.ready(1)
    ada.expect(type="rolled", roll=1)
    assert ada.refusal(type="ready", roll=1) == "out_of_turn"


def test_the_dice_come_from_everyones_shares(server):
    ada, bob, cy = (CrapsPlayer(server).sit(shares=shares) for shares in (True, False, True))
    assert ada.refusal(type="commit", roll=1, commit=sha256("")) == "out_of_turn"
    for player in (ada, bob, cy):
        player.ready(1)
    assert ada.expect(ask="commit")["seats"] == [1, 3]
    assert ada.refusal(**ada.bet_request(1, {"pass": 5})) == "out_of_turn"
    assert bob.refusal(type="commit", roll=1, commit=sha256("")) == "out_of_turn"
    ada.commit(1)
    assert ada.refusal(type="reveal", roll=1, share=ada.share(1)) == "out_of_turn"
    assert ada.refusal(type="commit", roll=1, commit=sha256("")) == "out_of_turn"
    cy.commit(1)
    shares = [ada.share(1), None, cy.share(1)] + [None] * 5
    assert ada.expect(ask="reveal")["commits"] == [share and sha256(share) for share in shares]
    assert ada.refusal(type="reveal", roll=1, share=cy.share(1)) == "bad_share"
    ada.reveal(1)
    cy.reveal(1)
    rolled = bob.expect(type="rolled")
    assert rolled["shares"] == shares and rolled["dice"] == craps_dice(1, rolled["secret"], shares)
    assert sha256(rolled["secret"]) == bob.last(ask="bet", roll=1)["commit"]


def test_a_restart_keeps_the_bets_and_voids_a_roll_under_way(start_server, restart, tmp_path):
    server = start_server("--db", tmp_path / "db")
    ada = CrapsPlayer(server).sit(shares=True)
    ada.bet(1, {"field": 10})
    server = restart(server)
    ada = CrapsPlayer(server).resume(ada, shares=True)
    ada.ready(1)
    ada.commit(1)
    ada = CrapsPlayer(restart(server)).resume(ada)
    assert ada.expect(type="no_roll", roll=1)["seats"] == []
    roll_together([ada], 2)
    assert [result["bet"] for result in ada.last(type="paid")["results"]] == ["field"]


def test_leaving_saves_no_bet_and_the_last_to_go_is_played_out(scripted):
    server = scripted("22 55 34")
    ada, bob = CrapsPlayer(server).sit(), CrapsPlayer(server).sit()
    for player in (ada, bob):
        player.bet(1, {"pass": 10, "place 6": 12, "tall": 1})
    roll_together([ada, bob], 1)
    ada.do(type="leave")
    assert [bet["bet"] for bet in bob.last(type="staked", seat=1)["bets"]] == ["pass on 4", "tall"]
    CrapsPlayer(server).sit(cents=0).do(type="leave")
    assert bob.last(type="seated")["seat"] == 3
    bob.do(type="leave")
    ending = bob.record()[-5:]
    assert [(event["type"], event.get("gain")) for event in ending] == [
        ("paid", None), ("paid", None), ("vacated", -1100), ("vacated", -1100), ("game_over", None)]


def test_a_newcomer_to_a_full_table_displaces_a_rival_or_one_who_is_away_with_no_bet(server):
    players = [CrapsPlayer(server).sit() for _ in range(7)]
    ada = players[0]
    ada.do(type="rival", name="Molly", text=READY["three-point-molly"])
    assert ada.refusal(type="rival", name="Dolly", text="pass 5") == "table_full"
    players.append(CrapsPlayer(server).sit())
    assert players[-1].number == 8 and ada.last(type="left")["reason"] == "dismissed"
    players[1].bet(1, {"pass": 5})
    players[1].close()
    ada.expect(type="presence", seat=2, connected=False)
    assert CrapsPlayer(server).refusal(type="join", table="t", rules=CRAPS) == "table_full"
    players[2].close()
    ada.expect(type="presence", seat=3, connected=False)
    assert CrapsPlayer(server).sit().number == 3
    assert CrapsPlayer(server).refusal(
        type="resume", token=players[2].seat["token"], rules=CRAPS) == "not_found"


def test_a_match_is_won_by_the_richest(scripted):
    server = scripted("34 22 34")
    ada = CrapsPlayer(server).sit(cents=0, shooters=1, bankroll=10000)
    bob, cy = CrapsPlayer(server).sit(cents=0), CrapsPlayer(server).sit(cents=0)
    ada.do(type="rival", name="Pass", text="pass 10")
    assert bob.refusal(type="bring", cents=20000) == bob.refusal(type="start") == "out_of_turn"
    ada.do(type="leave")
    bob.do(type="start")
    assert CrapsPlayer(server).refusal(type="join", table="t", rules=CRAPS) == "table_full"
    bob.bet(1, {"pass": 10})
    cy.bet(1, {"any-seven": 2.5})
    roll_together([bob, cy], 1)
    roll_together([bob, cy], 2)
    cy.bet(3, {"place 6": (12, False)})
    roll_together([bob, cy], 3)
    over = bob.expect(type="game_over")
    assert (over["reason"], over["winners"]) == ("finished", [2, 3])


def test_a_client_that_does_not_list_craps_never_meets_it(server):
    first = CrapsPlayer(server).sit(table=None)
    table = first.seat
    other = server.connect()
    assert other.do(type="tables")["tables"] == []
    assert other.refusal(type="join", table=table["table"]) == "wrong_rules"
    assert other.refusal(type="history", game=table["game"]) == "wrong_rules"
    assert other.join().seat["table"] != table["table"]
    second = CrapsPlayer(server).sit(table=None)
    assert (second.seat["table"], second.number) == (table["table"], 2)
    assert second.do(type="tables", rules=CRAPS)["tables"][0]["players"] == 2


@pytest.mark.parametrize("fields", [{"house": {"minimun": 5}}, {"shooters": 0}, {"bankroll": 0},
                                    {"bot": "easy"}])
def test_bad_terms_are_refused(server, fields):
    assert CrapsPlayer(server).refusal(type="join", rules=CRAPS, **fields) == "bad_request"


def wire_name(bet):
    kind, number = bet
    if kind == "hop":
        return "hop %d %d" % number
    on = "on " if kind in reference.LINES or kind.startswith("odds ") else ""
    return f"{kind} {on}{number}" if number else kind


def random_change(chance, model):
    """A bet and an amount, which the rules may well forbid."""
    flats = [bet for bet in model.bets if bet[0] in reference.LINES and bet[1]]
    kinds = [*reference.LINES * 3, "field", "fire", *reference.SIDES, *reference.PROPOSITIONS,
             *reference.COMBINED]
    bet = chance.choice([
        (chance.choice(kinds), None),
        (chance.choice(kinds), None),
        (chance.choice(["place", "place", "buy", "lay", "come"]), chance.choice(model.points)),
        chance.choice([("big", 6), ("hard", 4), ("hard", 8), ("hop", (2, 5)), ("hop", (3, 3))]),
        *[("odds " + kind, number) for kind, number in flats[:2]],
        *chance.sample(list(model.bets), min(1, len(model.bets)))])
    return bet, chance.choice([0, 500, 1000, 1200, 2500, chance.randrange(1, 6000)])


def change_model(model, bet, cents):
    """False if the change is forbidden."""
    (kind, number), before = bet, model.bets.get(bet, 0)
    is_flat = kind in reference.LINES and number
    if "dont" in kind and model.house["crapless"]:
        return False
    if cents > before and (not model.allows(*bet) or (is_flat and kind != "come")):
        return False
    if cents < before and is_flat and "dont" not in kind:
        return False
    cash, bets = model.cash, dict(model.bets)
    model.stake(bet, cents) if cents else model.take_down(bet)
    if model.bets.get(bet, 0) != cents:
        model.cash, model.bets = cash, bets
        return False
    if cents < before and is_flat:
        model.take_down(("odds " + kind, number))
    return True


@pytest.mark.parametrize("seed", range(6))
def test_eight_players_money_follows_an_independent_model(server, seed):
    chance = random.Random(seed)
    house = {**reference.random_house(chance), **reference.random_house(chance)}
    players = [CrapsPlayer(server, checks=False).sit(cents=30000, house=NO_LIMITS | house)
               for _ in range(8)]
    models = [reference.Table(house, 30000) for _ in players]
    calls = [{} for _ in players]
    accepted = 0
    for roll in range(1, 61):
        for player, model, called in zip(players, models, calls):
            for _ in range(chance.randrange(4)):
                bet, cents = random_change(chance, model)
                rests = bet[0] in ("place", "buy", "lay", "big", "hard") or "odds " in bet[0]
                working = chance.choice([None, None, True, False]) if rests else None
                bets = {wire_name(bet): (cents / 100, working)}
                reply = player.ask(**player.bet_request(roll, bets))
                assert (reply["type"] == "ok") == change_model(model, bet, cents), (bets, reply)
                accepted += reply["type"] == "ok"
                called.update({bet: working} if reply["type"] == "ok" else {})
                for fallen in called.keys() - model.bets.keys():
                    del called[fallen]
        faces = roll_together(players, roll)["dice"]
        for player, model, called in zip(players, models, calls):
            model.working = {bet for bet, working in called.items() if working}
            model.off = {bet for bet, working in called.items() if working is False}
            had_bets, wealth = bool(model.bets), model.wealth
            model.roll(faces)
            for fallen in called.keys() - model.bets.keys():
                del called[fallen]
            if had_bets:
                paid = players[0].expect(type="paid", roll=roll, seat=player.number)
                assert paid["cash"] == model.cash, (house, faces, paid)
                assert {bet["bet"]: bet["cents"] for bet in paid["bets"]} == {
                    wire_name(bet): cents for bet, cents in model.bets.items()}
                assert sum(result["gain"] for result in paid["results"]) == model.wealth - wealth
    assert accepted > 200


def test_a_rival_is_refused_with_the_place_of_its_mistake(server):
    ada = CrapsPlayer(server).sit()
    error = ada.ask(type="rival", name="Mine", text="pass 5\nplace 7 for 5")
    assert error["message"].startswith("Mine:2:")
    assert ada.refusal(type="rival", name="Mine", text="pass 5\n" * 600) == "too_large"
    assert ada.refusal(type="rival", name="Mine", text="pass goal") == "bad_request"
    assert ada.refusal(type="dismiss", seat=1) == "not_found"
    ada.do(type="rival", name="Mine", text="pass 5")
    assert ada.refusal(type="rival", name="Mine", text="pass 5") == "out_of_turn"
    ada.do(type="dismiss", seat=2)
    assert ada.last(type="vacated") == {"type": "vacated", "seq": 9, "seat": 2, "gain": 0}


def without_calls(bets):
    return [{name: value for name, value in bet.items() if name != "working"} for bet in bets]


@pytest.mark.parametrize("group", range(4))
def test_a_rivals_evening_is_its_replay_through_restarts(start_server, restart, tmp_path, group):
    chance = random.Random(group)
    house = reference.random_house(chance)
    texts = [*list(READY.values())[group::4], *(reference.random_strategy(chance)[1] for _ in "ab")]
    server = start_server("--db", tmp_path / "db")
    ada = CrapsPlayer(server, checks=False).sit(house=NO_LIMITS | house, bankroll=60000)
    for roll in range(1, 161):
        if roll % 5 == 1 and roll // 5 < len(texts):
            ada.do(type="rival", name=f"Rival {roll}", text=texts[roll // 5])
        if roll % 50 == 0:
            server = restart(server)
            ada = CrapsPlayer(server, checks=False).resume(ada)
        roll_together([ada], roll)
    events = ada.record()
    assert sum(event["type"] == "snapshot" for event in events) > 2
    rolls = [event for event in events if event["type"] == "rolled"]
    new_shooter = [True] + [sum(now["dice"]) == 7 and bool(then["point"])
                            for then, now in zip([{"point": None}] + rolls, rolls)]
    for index, text in enumerate(texts):
        first = next(roll for roll in itertools.count(5 * index) if new_shooter[roll])
        faces = [face for rolled in rolls[first:] for face in rolled["dice"]]
        replay = ada.do(type="strategy", strategies=[{"name": "", "text": text}], house=house,
                        bankroll=60000, dice=faces)["replay"]["rolls"]
        paid = {event["roll"] - first: event for event in events
                if event["type"] == "paid" and event["seat"] == index + 2}
        assert {roll["roll"] for roll in replay if roll["results"]} <= paid.keys(), text
        for number, event in paid.items():
            played = replay[number - 1]
            assert (event["cash"], event["results"], without_calls(event["bets"])) == (
                played["cash"], played["results"], played["bets"]), text


def test_a_newcomer_to_an_old_table_starts_from_a_snapshot_with_the_open_prompt(server):
    ada = CrapsPlayer(server, checks=False).sit()
    ada.bet(1, {"place 6": (12, False)})
    for roll in range(1, 201):
        roll_together([ada], roll)
    bob = CrapsPlayer(server).sit(cents=0)
    assert bob.expect(ask="bet", roll=201)
    first = bob.events[0]
    assert first["type"] == "snapshot" and first["seq"] > 800 and len(bob.caught_up()) < 410
    assert first["seats"][0]["bets"] == [{"bet": "place 6", "cents": 1200, "working": False}]


def start_example(server, rolls):
    return subprocess.Popen(
        [sys.executable, "-B", SOURCE / "protocol/craps_bot.py", "--port", str(server.port),
         "--table", "t", "--rolls", str(rolls)], stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def test_the_example_bot_joins_late_and_gives_shares(server):
    ada = CrapsPlayer(server, checks=False).sit(house={"minimum": 1500})
    for roll in range(1, 101):
        roll_together([ada], roll)
    ada.close()
    bot = start_example(server, 30)
    assert bot.communicate(timeout=PATIENCE)[1] == b"" and bot.returncode == 0
    events = CrapsPlayer(server, checks=False).record(ada.seat["game"])
    rolls = [event for event in events if event["type"] == "rolled"][100:]
    assert len({rolled["shares"][1] for rolled in rolls} - {None}) == len(rolls) == 30
    bets = [bet for event in events if event["type"] == "staked" for bet in event["bets"]]
    assert {"bet": "pass", "cents": 1500} in bets and any("odds" in bet["bet"] for bet in bets)


def test_the_example_bot_refuses_dice_that_do_not_follow(scripted):
    bot = start_example(scripted("33"), 30)
    assert b"does not follow" in bot.communicate(timeout=PATIENCE)[1]


def test_a_record_is_a_log_of_its_rolls_that_were_not_void(server, tmp_path):
    ada, bob = CrapsPlayer(server, checks=False).sit(), CrapsPlayer(server).sit(shares=True)
    ada.do(type="rival", name="Molly", text=READY["three-point-molly"])
    for player in (ada, bob):
        player.ready(1)
    bob.commit(1)
    bob.do(type="leave")
    rolls = [roll_together([ada], roll)["dice"] for roll in range(2, 102)]
    record = tmp_path / "record"
    record.write_text("".join(json.dumps(event) + "\n" for event in ada.record()))
    done = server.run("strategy", "three-point-molly", "--bankroll", 500, "--json",
                      "--dice", record)
    replay = [json.loads(line) for line in done.stdout.splitlines()]
    assert [roll["dice"] for roll in replay] == rolls, done.stderr
    paid = ada.last(type="paid", seat=3)
    assert replay[paid["roll"] - 2]["cash"] == paid["cash"]
    assert "100 rolls" in dice("rolls", record).stdout


def test_the_manual_has_every_message_and_field():
    manual = (SOURCE / "protocol/craps-table.md").read_text()
    schema = json.loads((SOURCE / "protocol/schema/craps-table.json").read_text())
    for name, definition in schema["$defs"].items():
        fields = definition.get("properties", {})
        words = fields.keys() - {"type", "id", "more", "events", "result"}
        words |= {fields["type"]["const"]} if "type" in fields else set()
        assert [word for word in words if f"`{word}`" not in manual] == [], name


def as_guest(server, name, **fields):
    return CrapsPlayer(server).join(table="t", rules=CRAPS, name=name, guest=sha256(name), **fields)


def table_notice(player):
    player.caught_up()
    return [message for message in player.unread if message["type"] == "table"][-1]


def test_a_guest_waits_for_a_seat_and_the_table_keeps_the_score(scripted):
    server = scripted("11")
    guests = [as_guest(server, f"Guest {number}") for number in range(8)]
    last = as_guest(server, "Last", wait=True)
    assert "seat" not in last.seat
    guests[2].do(type="bring", cents=5000)
    guests[2].bet(1, {"field": 10})
    roll_together(guests, 1)
    again = as_guest(server, "Guest 0")
    assert again.seat["token"] == guests[0].seat["token"]
    guests[2].do(type="stand")
    assert last.expect(type="rematched")["seat"] == 3
    last.do(type="bring", cents=5000)
    people = {person["name"]: person for person in table_notice(last)["people"]}
    assert (people["Guest 2"]["seat"], people["Guest 2"]["cents"]) == (None, 2000)
    assert (people["Last"]["seat"], people["Last"]["cents"]) == (3, 0)


def test_a_table_keeps_its_terms_for_the_next_match(scripted):
    server = scripted("22 34")
    ada = as_guest(server, "Ada", shooters=1, bankroll=20000, house={"chip": 100})
    bob = as_guest(server, "Bob")
    ada.do(type="start")
    bob.bet(1, {"dont-pass": 10})
    for roll in (1, 2):
        roll_together([ada, bob], roll)
    assert [person["wins"] for person in table_notice(ada)["people"]] == [0, 1]
    for guest in (ada, bob):
        guest.do(type="rematch")
    assert bob.expect(type="rematched")["game"] != bob.seat["game"]
    first = bob.expect(type="snapshot")
    assert (first["shooters"], first["bankroll"], first["house"]["chip"]) == (1, 20000, 100)
    assert bob.expect(type="brought", seat=2)["cents"] == 20000


def test_a_watcher_sees_the_game_and_can_chat_but_not_bet(server):
    ada, watcher = CrapsPlayer(server).sit(), CrapsPlayer(server)
    watcher.do(type="watch", table="t", rules=CRAPS)
    assert watcher.refusal(type="ready", roll=1) == "not_seated"
    ada.do(type="chat", text="Yo")
    roll_together([ada], 1)
    assert watcher.expect(type="chat")["text"] == "Yo"
    assert watcher.caught_up() == ada.caught_up()
