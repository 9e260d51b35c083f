"""Craps on the page, when the player, the network or the server fails."""

import json

import pytest
from craps_players import CrapsPlayer
from harness import dice
from page_felt import Felt, scripted
from web_front import WebFront

pytestmark = pytest.mark.browser


def test_chips_are_in_place_after_a_reload_a_look_elsewhere_and_a_restart(
        start_site, restart, visit, tmp_path):
    site = start_site("--db", tmp_path / "games.db")
    page = visit(site)
    felt = Felt(page).open()
    felt.tap("field")
    felt.roll()
    felt.tap("hard 8", "lay 10", "hop 2 3")
    page.until(lambda: '"hop 2 3"' in json.dumps(looker(site, page).caught_up()), "bet")
    cash = page.text("#cash b")
    page.reload()
    felt.settled().has(cash)
    felt.shortcut("Test these bets")
    page.expect("my bets", "#report")
    page.driver.back()
    felt.settled().has(cash)
    site.kill()
    page.expect("Reconnecting", "#note")
    restart(site, "--web", f"127.0.0.1:{site.web.parts.port}")
    felt.settled().shows("lay 10", "your $6")
    felt.roll()
    assert page.text("#note") == ""
    assert "2 rolls checked" in page.element("#verified").get_attribute("textContent")
    felt.leave()
    page.expect("2 rolls and every payout checked")
    assert "without your share" not in page.text()
    record = tmp_path / "record.jsonl"
    record.write_text(page.run("""return new Promise((give) => {
        const opening = indexedDB.open('dice');
        opening.onsuccess = () => {
          opening.result.transaction('seats').objectStore('seats').getAll().onsuccess = (event) =>
            give(event.target.result[0].events.map((each) => JSON.stringify(each)).join('\\n'));
        };
      })"""))
    assert dice("verify", record).returncode == 0


def looker(site, page):
    watcher = CrapsPlayer(site, checks=False)
    watcher.do(type="watch", table=page.table, rules=["craps"])
    return watcher


def test_rolls_that_were_missed_are_paid_however_many(start_site, visit):
    site = scripted(start_site, "22 33 22")
    friend = CrapsPlayer(site, checks=False).sit(name="Bob", house={"chip": 100})
    for name in "UVWXYZ":  # with their bets, there are more events than the server sends again
        friend.do(type="rival", name=name, text="field 5")
    with WebFront(site) as front:
        page = visit(front, "t/t")
        felt = Felt(page).open("Sit down")
        felt.tap("place 6")
        friend.expect(type="staked", seat=8)
        for rolls, cash in [(range(1, 3), "$501"), (range(3, 264), "$1,110")]:
            front.cut()
            page.expect("Reconnecting", "#note")
            felt.tap("field")
            page.expect("No bets can be made just now", "#hint")
            for roll in rolls:
                friend.ready(roll)
                friend.expect(type="rolled", roll=roll)
            front.reachable = True
            felt.settled().has(cash)
        page.expect("away too long to be shown every roll", "#note")
        felt.leave()
        page.expect("You won $616")
        page.expect("263 rolls made without your share")


def test_a_share_that_is_kept_back_voids_the_roll_and_the_bets_stand(site, visit):
    friend = CrapsPlayer(site).sit(name="Bob", shares=True)
    page = visit(site, "t/t")
    felt = Felt(page).open("Sit down")
    felt.tap("field")
    friend.ready(1)
    felt.ready()
    friend.expect(type="prompt", ask="commit")
    friend.commit(1)
    friend.expect(type="prompt", ask="reveal")
    friend.do(type="leave")
    page.expect("No roll: no share came from Bob. Your bets stand.", "#note")
    felt.settled().shows("field", "your $5")
    felt.press(".stick")
    page.expect("1 roll voided", "#verified")


def test_a_seat_that_was_given_away_ends_in_its_review_and_a_place_in_line(start_site, visit):
    site = scripted(start_site, "22")
    friends = [CrapsPlayer(site, checks=False).sit() for _ in range(7)]
    page = visit(site, "t/t")
    felt = Felt(page).open("Sit down")
    felt.tap("field")
    felt.roll(*friends)
    page.driver.get("about:blank")
    newcomer = CrapsPlayer(site, checks=False)
    page.until(lambda: newcomer.ask(type="join", table="t", rules=["craps"])["type"] == "joined",
               "seat")
    newcomer.do(type="bring", cents=700)
    page.open("t/t")
    page.expect("You won $5")
    page.click("Back to the table")
    page.click("Wait for a seat")
    page.expect("number 1 in line")
    newcomer.do(type="leave")
    felt.settled().has("$500")


def test_a_short_payment_stops_the_game(site, visit):
    def short_change(message):
        if message["type"] == "paid":
            message["cash"] -= 100

    with WebFront(site, alter=short_change) as front:
        page = visit(front)
        felt = Felt(page).open()
        felt.tap("field")
        felt.ready()
        page.expect("This server cannot be trusted")
        page.expect("seat 1 was not paid by the rules")
