"""Tables that outlive their games, over the wire. tests/simulation/guest_clocks.c has the waits."""

import pytest
from craps_players import CrapsPlayer
from guests import RULES, Guest, column, people, play_game
from harness import sha256
from stored_games import check, sql, wait_for

SEAT_1_WINS = ("--scripted-dice", "6,1")
DAY = 24 * 3600


@pytest.fixture
def loaded(start_server):
    return start_server(*SEAT_1_WINS)


def pair(server, **terms):
    return Guest(server, "Ada").join(**terms), Guest(server, "Bob").join()


def test_the_score_belongs_to_the_guest_and_is_the_same_for_all(loaded):
    ada, bob = pair(loaded)
    play_game(ada, bob)
    bob.go_away(ada)
    assert bob.watch().reply["seat"] == 2
    assert bob.table()["people"] == ada.table()["people"] == [
        {"name": "Ada", "seat": 1, "present": True, "wins": 1, "cents": 100},
        {"name": "Bob", "seat": 2, "present": True, "wins": 0, "cents": -100}]
    assert (ada.table()["you"], bob.table()["you"]) == (0, 1)
    assert bob.table()["games"] == [ada.reply["game"]] and not bob.table()["playing"]
    ada.do("leave")
    cy = Guest(loaded, "Cy").join()
    assert cy.reply["seat"] == 1 and bob.place()["game"] == cy.reply["game"] != ada.reply["game"]
    assert column(cy.table(), "cents") == {"Ada": 100, "Bob": -100}
    assert column(cy.table(), "seat") == {"Cy": 1, "Bob": 2}


def test_a_host_in_another_app_keeps_the_table_its_stakes_and_its_watcher(server):
    ada = Guest(server, "Ada").join(rules=["bluff"], ante=1000)
    cy = Guest(server, None).watch()
    ada.do("chat", text="back soon")
    ada.go_away(cy)
    assert cy.table()["ante"] == 1000 and cy.table()["playing"]
    bob = Guest(server, "Bob")
    at_a_dollar = bob.request("join", rules=["bluff"], exact=True)
    assert bob.connect().refusal(**at_a_dollar) == "wrong_rules"
    bob.join(rules=["bluff"], ante=1000, exact=True)
    assert (bob.reply["ante"], bob.reply["seat"]) == (1000, 2)
    assert 0 < people(bob.table())["Ada"]["ms_left"] <= 600000
    assert [(line["name"], line["text"], line["earlier"]) for line in bob.heard("chat")] == [
        ("Ada", "back soon", True)]
    first = ada.reply
    assert ada.watch().reply == {**first, "type": "ok"}
    cy.peer.do(**cy.request("watch", name="Cy"))
    assert list(people(ada.table())) == ["Ada", "Cy", "Bob"]


def test_the_table_comes_before_the_events_and_only_those_not_seen_follow(server):
    ada, bob = pair(server)
    ada.do("bring", cents=5)
    ada.watch(game=ada.reply["game"], after=2)
    assert ada.reply["after"] == 2
    ada.do("ping")
    assert [message["type"] for message in ada.peer.unread] == ["table", "brought"]
    ada.watch(game="another", after=2).peer.expect(seq=1)
    assert ada.watch(game=bob.reply["game"], after=9).reply["last_seq"] == 3


def test_between_games_nobody_takes_the_name_and_nothing_goes_unseen(loaded):
    ada, bob = pair(loaded)
    play_game(ada, bob)
    bob.go_away(ada)
    assert loaded.connect().refusal(type="join", table="T") == "table_full"
    ada.do("chat", text="again?")
    ada.do("rematch")
    bob.watch()
    assert column(bob.table(), "ready") == {"Ada": True}
    assert [line["text"] for line in bob.heard("chat")] == ["again?"]
    bob.peer.expect(type="game_over")
    bob.do("chat", text="yes")
    assert bob.heard("chat")[-1]["you"] and "you" not in ada.heard("chat")[-1]
    bob.do("rematch")
    assert [guest.place()["table"] for guest in (ada, bob)] == ["t", "t"]
    assert ada.table()["playing"]
    assert ada.table()["game"] == ada.place()["game"] != ada.reply["game"]


def test_the_last_fifty_lines_are_kept_and_none_is_written(start_server, tmp_path):
    server = start_server("--db", tmp_path / "db")
    speakers = []
    for number in range(6):  # each seated guest has an allowance of ten
        speakers.append(Guest(server, f"G{number}").join())
        for line in range(10):
            speakers[-1].do("chat", text=f"said {number}{line}")
        speakers[-1].do("leave")
    lines = Guest(server, "Late").watch().heard("watcher_chat")
    assert [line["text"] for line in lines] == [f"said {number}" for number in range(10, 60)]
    assert len({line["line"] for line in lines}) == 50
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("db*")) + server.log.encode()
    assert b"said" not in stored and speakers[0].secret.encode() not in stored
    assert sha256(speakers[0].secret).encode() in stored


@pytest.mark.parametrize("fields", [{}, {"table": None}, {"table": None, "bot": "easy"}])
def test_a_lost_reply_costs_nothing(server, fields):
    ada = Guest(server, "Ada").join(**fields)
    first, older = ada.reply, ada.peer
    assert ada.join(**fields).reply == first == ada.peer.do(**ada.request("join", **fields))
    older.expect(type="replaced")
    assert ada.peer.refusal(**ada.request("join", table="elsewhere")) == "already_seated"
    assert server.connect().do(type="resume", token=first["token"])["seat"] == 1


def test_a_lost_rematched_costs_nothing(loaded):
    ada, bob = pair(loaded)
    play_game(ada, bob)
    bob.do("rematch")
    bob.go_away(ada)
    ada.do("rematch")
    bob.join()
    assert (bob.reply["game"], bob.reply["seat"]) == (ada.place()["game"], 2)
    bob.do("rematch")
    assert loaded.connect().do(type="resume", token=bob.reply["token"])["seat"] == 2


def test_the_winner_stays_on(loaded):
    ada, bob = pair(loaded)
    cy, di = Guest(loaded, "Cy"), Guest(loaded, "Di")
    assert cy.connect().refusal(**cy.request("join")) == "table_full"
    assert "seat" not in cy.join(wait=True).reply and "seat" not in di.join(wait=True).reply
    assert ada.table()["last_round"] == 10 and column(ada.table(), "place") == {"Cy": 1, "Di": 2}
    play_game(ada, bob)
    cy.peer.expect(type="game_over")
    table = di.table()
    assert column(table, "seat") == {"Ada": 1, "Cy": 2} and column(table, "ready") == {"Cy": True}
    assert column(table, "place") == {"Di": 1, "Bob": 2} and "last_round" not in table
    assert bob.peer.refusal(type="rematch") == "not_seated"
    ada.do("rematch")
    assert [guest.place().get("seat") for guest in (ada, bob, cy, di)] == [1, None, 2, None]
    play_game(ada, cy, cents=0)
    assert column(ada.table(), "seat") == {"Di": 1, "Cy": 2}, "a tie moves whoever has sat longer"
    cy.do("stand")
    assert column(ada.table(), "seat") == {"Di": 1, "Bob": 2} and ada.table()["playing"]
    assert column(ada.table(), "place") == {"Ada": 1} and people(ada.table())["Cy"]["present"]
    ada.do("stand")
    assert "last_round" not in di.table() and len(di.table()["games"]) == 2


def test_a_player_who_stands_in_a_round_is_still_scored(loaded):
    ada, bob = pair(loaded)
    for guest in (ada, bob):
        guest.do("bring", cents=1000)
    bob.do("wager", round=1, roll=1, cents=70)
    bob.do("stand")
    assert bob.peer.refusal(type="wager", round=1, roll=2, cents=0) == "not_seated"
    bob.join(wait=True)
    for roll in (1, 2):
        ada.do("wager", round=1, roll=roll, cents=0)
    assert column(bob.table(), "cents") == {"Ada": 70, "Bob": -70}
    assert column(bob.table(), "seat") == {"Ada": 1, "Bob": 2}


def test_terms_change_only_when_both_agree(loaded):
    ada, bob = pair(loaded)
    play_game(ada, bob)
    bob.do("rematch")
    ada.do("rematch", rules=["bluff"], ante=500)
    table = bob.table()
    assert table["proposal"] == {"by": 0, "rules": "bluff", "ante": 500} and not table["playing"]
    assert column(table, "ready") == {"Ada": True} and table["rules"] == "classic"
    bob.do("rematch")
    assert "proposal" not in ada.table() and not ada.table()["playing"]
    ada.do("rematch", rules=["bluff"], ante=500)
    bob.do("rematch", rules=["bluff"], ante=25)
    assert ada.table()["proposal"]["by"] == 1
    ada.do("rematch", rules=["bluff"], ante=25)
    assert (bob.place()["ante"], bob.table()["ante"], bob.table()["playing"]) == (25, 25, True)
    ada.do("bring", cents=100)
    bob.do("bring", cents=100)
    assert ada.peer.refusal(type="rematch", rules=["classic"]) == "out_of_turn"


def test_terms_can_change_until_the_first_round(server):
    ada = Guest(server, "Ada").join()
    ada.do("rematch", rules=["bluff"], ante=7)
    assert ada.place()["ante"] == 7
    bob = Guest(server, "Bob").join()
    bob.do("rematch", rules=["bluff"], ante=9)
    ada.do("rematch", rules=["bluff"], ante=9)
    assert (bob.place()["ante"], bob.place()["seat"], bob.table()["games"]) == (9, 2, [])
    assert ada.heard("game_over") == bob.heard("left") == []
    assert bob.peer.refusal(type="history", game=bob.reply["game"], rules=RULES) == "not_found"


def test_anyone_means_anyone_present_at_the_same_stakes(server):
    def play_anyone(name, ante):
        return Guest(server, name).join(table=None, rules=["bluff"], ante=ante)

    rich, poor = play_anyone("Rich", 5000), play_anyone("Poor", 10)
    assert (poor.reply["seat"], poor.reply["ante"]) == (1, 10)
    assert server.connect().join(rules=["bluff"], ante=10).seat["table"] == poor.reply["table"]
    cy = Guest(server, "Cy", rich.reply["table"]).watch()
    rich.go_away(cy)
    assert play_anyone("Other", 5000).reply["seat"] == 1
    link = rich.reply["table"]
    assert rich.join(table=None).reply["table"] == link
    assert server.connect().join(rules=["bluff"], ante=20, exact=True).seat["ante"] == 20
    assert cy.do("tables", rules=RULES)["playing"] == 1


def test_the_bot_plays_again_under_any_terms_and_gives_way_to_a_person(server):
    ada = Guest(server, "Ada").join(bot="easy")
    ada.do("bring", cents=0)
    assert people(ada.table())["Bot"]["bot"] and column(ada.table(), "ready") == {"Bot": True}
    ada.do("rematch", rules=["bluff"])
    ada.peer.expect(type="seated", seat=2, name="Bot (easy)")
    bob = Guest(server, "Bob").join(wait=True)
    ada.do("bring", cents=0)
    assert column(bob.table(), "seat") == {"Ada": 1, "Bob": 2} and len(bob.table()["people"]) == 2


def test_sixteen_are_named_and_the_one_away_longest_makes_room(server):
    ada = Guest(server, "Ada").join()
    crowd = [Guest(server, f"W{number}").watch() for number in range(16)]
    assert "you" not in crowd[-1].table() and ada.table()["watchers"] == 1
    assert Guest(server, "Bob").join().reply["seat"] == 2, "watchers cannot keep a player out"
    for guest in (ada, crowd[3], crowd[1]):
        guest.go_away(crowd[0])
    assert "you" not in Guest(server, None).watch().table()
    names = people(Guest(server, "New").watch().table())
    assert len(names) == 16 and "W3" not in names and {"Ada", "W1", "New"} <= set(names)


def test_a_crowd_is_counted_and_still_told(server):
    ada = Guest(server, "Ada").join()
    crowd = [Guest(server, f"W{number}").watch() for number in range(120)]
    ada.do("stand")
    assert ada.peer.expect(type="table", game=None)["watchers"] == 105
    assert "you" not in crowd[-1].peer.expect(type="table", game=None)


def test_the_ids_of_the_last_hundred_games_are_kept(server):
    ada = Guest(server, "Ada").join(bot="easy")
    games = [ada.reply["game"]]
    for _ in range(101):
        ada.do("bring", cents=0)
        ada.do("rematch")
        games.append(ada.peer.expect(type="rematched")["game"])
    assert ada.table()["games"] == games[1:-1]


def test_all_but_the_chat_is_back_after_a_crash(start_server, restart, tmp_path):
    server = start_server("--db", tmp_path / "db", *SEAT_1_WINS)
    ada, bob = pair(server)
    cy, _ = Guest(server, "Cy").join(wait=True), Guest(server, None).watch()
    play_game(ada, bob)
    ada.do("chat", text="gone")
    ada.do("rematch", rules=["bluff"], ante=3)
    for playing in (False, True):
        before = ada.table()
        server = restart(server)
        table = ada.watch().table()
        assert column(table, "present") == {"Ada": True} and len(table["people"]) == 3
        assert (table["playing"], table["watchers"], ada.heard("chat")) == (playing, 0, [])
        for field in ("seat", "place", "wins", "cents", "ready"):
            assert column(table, field) == column(before, field)
        for field in ("game", "games", "rules", "ante", "proposal"):
            assert table.get(field) == before.get(field)
        cy.watch().do("rematch", rules=["bluff"], ante=3)
    assert (cy.reply["seat"], cy.reply["ante"]) == (2, 3)
    assert check(tmp_path / "db").returncode == 0


def leave_idle(server, path, table="t"):
    ada, bob = Guest(server, "Ada", table).join(), Guest(server, "Bob", table).join()
    play_game(ada, bob)
    ada.peer.close()
    bob.peer.close()
    wait_for(lambda: sql(path, "SELECT 1 FROM tables WHERE name = ? AND idle_since", table))
    return ada, bob


@pytest.mark.parametrize("seconds, seats", [(500, {"Ada": 1, "Bob": 2}), (29 * DAY, {})])
def test_an_idle_table_waits_in_the_store(start_server, tmp_path, seconds, seats):
    server = start_server("--db", tmp_path / "db", *SEAT_1_WINS)
    ada, _ = leave_idle(server, tmp_path / "db")
    sql(tmp_path / "db", "UPDATE tables SET idle_since = idle_since - ?", seconds)
    table = Guest(server, "Cy", "T").watch().table()
    assert (table["table"], table["game"]) == ("t", ada.reply["game"])
    assert column(table, "seat") == seats and column(table, "wins") == {"Ada": 1}
    assert all(90000 < left <= 100000 for left in column(table, "ms_left").values())


def test_a_table_expires_after_thirty_days(start_server, tmp_path):
    server = start_server("--db", tmp_path / "db")
    ada, _ = leave_idle(server, tmp_path / "db")
    sql(tmp_path / "db", "UPDATE tables SET idle_since = idle_since - ?", 30 * DAY + 5)
    assert ada.connect().refusal(**ada.request("watch")) == "not_found"
    Guest(server, "Cy", "other").join()
    assert sql(tmp_path / "db", "SELECT name FROM tables") == [("other",)]


@pytest.mark.parametrize("damage, wins", [
    ("UPDATE tables SET contents = replace(contents, 'Ada', 'Eve')", {}),
    ("UPDATE entries SET events = replace(events, 'Ada', 'Eve')", {"Ada": 1}),
    ("DELETE FROM games", {"Ada": 1}),
])
def test_damage_keeps_nobody_from_the_link(start_server, tmp_path, damage, wins):
    server = start_server("--db", tmp_path / "db", *SEAT_1_WINS)
    ada, bob = leave_idle(server, tmp_path / "db")
    sql(tmp_path / "db", damage)
    assert check(tmp_path / "db").returncode == (0 if "DELETE" in damage else 1)
    assert column(ada.join().table(), "wins") == wins and "Eve" not in str(ada.peer.unread)
    for guest in (ada, bob.join()):
        guest.do("rematch")
    assert bob.table()["playing"] and bob.place()["seat"] == 2


def test_a_player_who_is_no_guest_keeps_one_seat_and_one_set_of_rules(loaded):
    old = Guest(loaded, "Old")
    ada = Guest(loaded, "Ada").join()
    old.join(guest=None, stay=True)
    play_game(ada, old)
    old.do("rematch")
    ada.do("rematch", rules=["bluff"])
    assert old.heard("rematched") == old.heard("table") == []
    ada.do("rematch")
    assert (old.place()["seat"], old.place().get("rules")) == (2, None)
    play_game(ada, old)
    assert column(ada.table(), "cents") == {"Ada": 200, "Old": -200}
    old.do("rematch")
    ada.do("stand")
    assert len(old.heard("rematched")) == 1, "it is not moved to the first seat"
    old.go_away(ada)
    assert list(people(ada.table())) == ["Ada"]


def test_a_player_who_is_no_guest_stays_on_as_winner_and_goes_as_loser(loaded):
    ada = Guest(loaded, "Ada").join()
    ada.do("stand")
    winner, loser = [Guest(loaded, name).join(guest=None, stay=True) for name in ("Won", "Lost")]
    ada.join(wait=True)
    play_game(winner, loser)
    assert column(ada.table(), "seat") == {"Won": 1, "Ada": 2}
    assert loser.peer.refusal(type="rematch") == "not_seated" and not winner.heard("rematched")
    winner.do("rematch")
    assert (winner.place()["seat"], winner.place()["game"]) == (1, ada.place()["game"])


def test_a_guest_at_a_table_opened_without_one_is_told_of_it_and_it_does_not_last(loaded):
    old = Guest(loaded, "Old").join(guest=None, stay=True)
    bob, cy = Guest(loaded, "Bob").join(), Guest(loaded, "Cy")
    assert bob.reply == bob.join().reply and not bob.table()["lasting"]
    assert cy.connect().refusal(**cy.request("join", wait=True)) == "table_full"
    assert bob.peer.refusal(type="stand") == "bad_request"
    play_game(old, bob)
    assert column(bob.table(), "cents") == {"Old": 100, "Bob": -100}
    assert cy.peer.refusal(**cy.request("watch")) == "not_found"
    for guest in (old, bob):
        guest.do("rematch")
    assert bob.place()["seat"] == 2 and bob.table()["playing"]


class CrapsGuest(Guest):
    def connect(self):
        self.peer = CrapsPlayer(self.server, checks=False)
        return self.peer


def test_the_same_people_go_on_to_craps_and_back(start_server, restart, tmp_path):
    server = start_server("--db", tmp_path / "db", *SEAT_1_WINS)  # a seven each time
    guests = ada, bob, cy = [CrapsGuest(server, name) for name in ("Ada", "Bob", "Cy")]
    for guest in guests:
        guest.join(rules=[*RULES, "craps"], wait=True)
    di = Guest(server, "Di").watch()
    play_game(ada, bob)
    for guest in (ada, cy):
        guest.do("rematch", rules=["craps"])
    assert column(di.table(), "seat") == {"Ada": 1, "Cy": 2, "Bob": 3} and di.table()["seats"] == 8
    assert di.heard("rematched") == [], "it cannot read that game"
    for guest in (ada, bob):
        guest.do("bring", cents=10000)
    bob.peer.bet(1, {"pass": 10})
    for guest in (ada, bob):
        guest.peer.ready(1)
    cy.do("stand")
    token = bob.place()["token"]
    bob.peer.expect(type="paid")
    bob.do("stand")
    assert column(ada.table(), "cents") == {"Ada": 100, "Bob": 900}
    assert bob.peer.refusal(type="resume", token=token, rules=["craps"]) == "not_found"

    restart(server)
    assert cy.join(rules=["craps", *RULES]).reply["seat"] == 2
    assert ada.watch(rules=["craps"]).reply["seat"] == 1
    ada.do("leave")
    cy.do("stand")
    assert not cy.table()["playing"] and len(cy.table()["games"]) == 2
    for guest in guests:
        guest.join(rules=["craps", *RULES])
    for guest in guests:
        guest.do("rematch", rules=["bluff"])
    assert column(cy.table(), "seat") == {"Ada": 1, "Bob": 2} and cy.table()["rules"] == "bluff"
    assert column(cy.table(), "place") == {"Cy": 1} and column(cy.table(), "wins")["Bob"] == 1
