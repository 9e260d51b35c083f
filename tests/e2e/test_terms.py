"""A craps table's terms: the usual ones, and how others are asked for, shown and agreed to."""

import pytest
from craps_players import CRAPS, CrapsPlayer
from guests import Guest
from harness import BUILD, dice
from page_felt import Felt, scripted
from terminal import Terminal

ASKED = "Your bet, or Enter to roll:"
AGREE = "Agree (Y/N)?"
KEPT = "This table has other terms than you asked for, and keeps them."
ALL = ["craps", "classic", "bluff"]


def limits(terms):
    return tuple(terms["house"][rule] for rule in ("minimum", "maximum", "chip"))


def terminal(server, name, *flags):
    return Terminal([BUILD / "dice", "play", "--server", server.address, "--table", "t",
                     "--name", name, *map(str, flags)], columns=240)


class CrapsGuest(Guest):
    def connect(self):
        self.peer = CrapsPlayer(self.server, checks=False)
        return self.peer


@pytest.mark.parametrize("house, expected", [
    (None, (500, 500000, 100)), ({"crapless": True}, (500, 500000, 100)),
    ({"maximum": 200}, (200, 200, 100)), ({"minimum": 10**6}, (10**6, 10**6, 100)),
    ({"minimum": 0, "chip": 1}, (0, 500000, 1))])
def test_what_is_not_given_is_as_at_the_usual_table(server, house, expected):
    terms = server.connect().do(type="terms", rules=CRAPS, house=house)
    snapshot = CrapsPlayer(server).sit(house=house).last(type="snapshot")
    assert limits(terms) == expected
    assert (terms["house"], terms["bankroll"]) == (snapshot["house"], 50000)


def test_terms_are_spelt_out_for_any_rules_or_refused(server):
    peer = server.connect()
    assert peer.do(type="terms") == {"type": "terms"}
    assert peer.do(type="terms", rules=["bluff"])["ante"] == 100
    assert peer.refusal(type="terms", rules=CRAPS, house={"minimun": 5}) == "bad_request"


def test_the_help_gives_the_usual_tables_limits(server):
    text = " ".join(dice("play", "--help").stdout.split())
    for cents in limits(server.connect().do(type="terms", rules=CRAPS)):
        assert f"(default: ${cents // 100:,} at a table" in text


def test_a_seat_that_a_pipe_took_by_the_tables_name_is_resumed(server):
    ada = CrapsPlayer(server).sit()
    bob = server.start("play", "--table", "t", "--name", "Bob")
    bob.answer("Enter for $500:", "300")
    bob.answer(ASKED, "pass 25")
    bob.out.expect("You: pass $25.")
    bob.kill()
    server.start("resume").out.expect("You: Cash $275, on the felt $25")
    assert ada.last(type="staked")["seat"] == 2


def test_a_pipe_is_not_sent_to_a_strangers_table_with_other_rules(server):
    stranger = CrapsPlayer(server).sit(table=None, name="Stranger")
    own = server.run("play", "--table-min", 25, "--crapless", input="500\n").stdout
    assert "Crapless craps, $25 to" in own and "Stranger" not in own
    assert "Stranger" in server.run("play", "--bankroll", 200).stdout
    for flags, is_told in (["--table-min", 25], True), (["--bankroll", 200], False):
        done = server.run("play", "--table", stranger.seat["table"], *flags)
        assert (KEPT in done.stderr) == is_told


def test_flags_change_the_terms_of_a_table_that_nobody_is_playing_at(server):
    ada = terminal(server, "Ada", "--rules", "craps")
    ada.answer("Enter for $500:", "")
    ada.answer(ASKED, "/quit")
    ada.finish()
    ada = terminal(server, "Ada", "--shooters", 3, "--table-min", 25, "--crapless")
    ada.expect("Crapless craps, $25 to $5,000 a bet")
    ada.expect("the richest after 3 shooters wins")


def test_flags_that_come_too_late_are_not_dropped_in_silence(server):
    ada = terminal(server, "Ada", "--rules", "craps")
    ada.answer("Enter for $500:", "")
    ada.expect_end(ASKED)
    terminal(server, "Bob", "--table-min", 25).expect("has begun on other terms than you asked")
    cy = terminal(server, "Cy", "--bankroll", 200)
    cy.expect_end(ASKED)
    assert "other terms" not in cy.text


def test_a_proposal_is_shown_in_full_and_asked_again_if_it_is_replaced(server):
    ada = terminal(server, "Ada", "--shooters", 2)
    ada.expect("types start")
    bob = terminal(server, "Bob", "--rules", "craps")
    bob.expect("types start")
    bob.type("/terms craps --coach martingale\r")
    bob.expect("use /rival or /coach")
    bob.type("/terms craps --shooters 1 --table-min 100 --crapless --bankroll 100\r")
    told = ("craps: crapless, $100 to $5,000 a bet, with 3-4-5x odds. It is a match: all start "
            "with $100, and the richest after 1 shooter wins.")
    bob.expect(f"You propose {told}")
    ada.expect(f"Bob proposes {told}")
    ada.expect_end(AGREE)
    bob.type("/terms craps --field 3,3 --hop 16,31 --working place --bankroll 50\r")
    told = ("craps: $5 to $5,000 a bet, with 3-4-5x odds, and --field 3,3 --hop 16,31 "
            "--working place. The bankroll is $50.")
    ada.expect(f"Bob proposes {told}")
    ada.answer(AGREE, "y")
    for player in ada, bob:
        player.expect(f"The table now plays {told}")
        player.expect("Enter for $50:")


RARE = {"minimum": 2500, "crapless": True, "odds": [9, 8, 3, 4, 5], "hop": [16, 31],
        "field": [3, 2, 1, 0, 0, 0, 0, 1, 1, 1, 4], "working": ["place"], "off": ["hard"],
        "fire": [25, 250, 1000], "small_tall_all": [31, 32, 151]}


@pytest.mark.browser
def test_a_page_at_a_duel_is_shown_craps_terms_and_agrees_to_just_those(site, visit):
    ada = CrapsGuest(site, "Ada").join(rules=["bluff", "craps"])
    page = visit(site, "t/t").sit("Bob")
    page.emulate((360, 640))
    page.await_question("bring")
    ada.do("rematch", rules=CRAPS, house={"minimum": 2500, "hop": [16, 31]}, shooters=3)
    page.expect("Ada proposes Craps")
    page.expect("A match of 3 shooters, from $500 each. The richest at the end wins. Bets of $25 "
                "to $5,000", "#particulars")
    page.expect("Hop pays 16, 31.", "#particulars")
    assert page.sees("#controls .primary") and page.sees("#particulars")
    page.click("Agree")
    page.expect("Waiting for Ada to start it")
    table = ada.table()
    assert (limits(table), table["shooters"]) == ((2500, 500000, 100), 3)
    assert "proposal" not in table


@pytest.mark.browser
def test_a_page_at_a_craps_table_sees_and_answers_proposals(site, visit):
    ada = CrapsGuest(site, "Ada").join(rules=ALL, shooters=1)
    cy = CrapsGuest(site, "Cy").join(rules=ALL)
    page = visit(site, "t/t").sit("Bob")
    page.emulate((360, 640))
    page.expect("Waiting for Ada to start it")
    ada.do("rematch", rules=["bluff"], ante=500)
    page.expect("Ada proposes Bluff, $5.00 ante", "#between")
    page.click("Decline")
    page.expect("Waiting for Ada to start it")
    assert "proposal" not in ada.table()
    ada.do("rematch", rules=CRAPS, shooters=2)
    page.expect("Ada proposes Craps. A match of 2 shooters", "#between")
    ada.do("rematch", rules=CRAPS, house=RARE, bankroll=20000)
    for told in ("Each gets $200. Crapless craps, bets of $25 to $5,000, 9-8-3-4-5x odds",
                 "the field pays 3, 2, 1, 0, 0, 0, 0, 1, 1, 1, 4", "Hop pays 16, 31",
                 "fire pays 0, 0, 0, 25, 250, 1000", "all pay 31, 32, 151",
                 "working on a come-out: place", "off on a come-out: hard"):
        page.expect(told, "#between")
    assert page.sees("#between .primary") and page.sees("#between p:first-child")
    page.click("Agree")
    page.expect("Waiting for the others", "#between")
    cy.do("rematch", rules=CRAPS, house=RARE, bankroll=20000)
    Felt(page).settled().has("$200")
    page.open("")
    page.expect("Return to your game")
    page.until(lambda: page.text().count("Return to your game") == 1, "only the game that is on")


@pytest.mark.browser
def test_a_page_goes_from_a_finished_match_to_a_duel_that_it_agreed_to(start_site, visit):
    site = scripted(start_site, "22 34")
    ada = CrapsGuest(site, "Ada").join(rules=ALL, shooters=1)
    page = visit(site, "t/t").sit("Bob")
    page.expect("Waiting for Ada to start it")
    ada.do("start")
    felt = Felt(page).settled()
    felt.tap("pass")
    for roll in 1, 2:
        felt.ready()
        ada.peer.expect(type="prompt", ask="bet", roll=roll)
        ada.peer.ready(roll)
    page.expect("Ada wins the match")
    ada.do("rematch", rules=["bluff"], ante=500)
    page.expect("Ada proposes Bluff, $5.00 ante", "#between")
    assert not page.offers("Play again")
    page.click("Agree")
    page.await_question("bring")
    page.expect("ante of $5.00")


@pytest.mark.browser
def test_the_laboratory_and_a_practice_table_get_every_rule_of_a_table(site, visit):
    friend = CrapsPlayer(site).sit(house=RARE)
    house = friend.last(type="snapshot")["house"]
    page = visit(site, "t/t")
    page.emulate((360, 640))
    felt = Felt(page).open("Sit down")
    felt.tap("field")
    friend.expect(type="staked")
    felt.shortcut("Test these bets")
    page.expect("House rules: hop pays 16, 31", "#report")
    assert page.run("return document.documentElement.scrollWidth") <= 360
    read = "return import(`${document.baseURI}lab/form.js`).then(({ readHouse }) => readHouse())"
    assert friend.do(type="terms", rules=CRAPS, house=page.run(read))["house"] == house
    query = page.driver.current_url.partition("#lab/")[2]
    page.run("document.getElementById('rare').click()")
    assert "hop" not in page.run(read)
    page.open(f"#practise/{query}")
    Felt(page).settled()
    assert CrapsPlayer(site).sit(table=page.table).last(type="snapshot")["house"] == house
    page.open(f"#lab/{query.replace('rare=', 'rare=x')}")
    page.expect("The house rules in this link are damaged")


@pytest.mark.browser
def test_the_pages_own_table_starts_from_the_usual_amounts(site, visit):
    page = visit(site)
    page.emulate((360, 640))
    page.click("A match")
    assert [page.element(f'#terms [name="{name}"]').get_property("value")
            for name in ("bankroll", "minimum", "maximum")] == ["$500", "$5", "$5,000"]
