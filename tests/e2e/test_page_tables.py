"""A link is a place: friends come and go, and the table keeps the seats, the score and the talk."""

import json

import pytest
from browser import DESKTOP, PHONE
from guests import Guest, column, people, play_game
from harness import dice
from test_page_play import downloaded_record, friends
from web_front import WebFront
from web_port import WebPort

pytestmark = pytest.mark.browser
SEAT_1_WINS = ("--scripted-dice", "6,1")
SIZES = (360, 640), (740, 340), PHONE, DESKTOP


def play_against(page, guest, cents=100, stop=True):
    """A round of classic, in which each wagers `cents` on the first die."""
    page.enter("bring", 10)
    guest.do("bring", cents=1000)
    for roll, word in (1, "first"), (2, "second"):
        page.expect(f"{word} die", "#controls")
        guest.do("wager", round=1, roll=roll, cents=cents * (roll == 1))
        page.enter("wager", cents * (roll == 1) / 100)
    if stop:
        page.click("Stop here")


def hosted(site, visit, rules="Classic", **options):
    page = visit(site, **options).sit("Ada", "Play a friend", rules)
    page.element("#link")
    return page


@pytest.mark.every_browser
def test_the_score_is_the_guests_and_the_same_for_all(start_site, visit):
    site = start_site(*SEAT_1_WINS)
    ada = hosted(site, visit)
    link = f"t/{ada.table}"
    bob = Guest(site, "Bob", ada.table).join()
    play_against(ada, bob)
    ada.expect("You 1 – 0 Bob")
    ada.driver.get("about:blank")
    bob.do("chat", text="again?")
    bob.do("rematch")
    ada.open(link)
    ada.expect("You 1 – 0 Bob\nBob wants a rematch")
    ada.expect("You win by $1.00", ".middle")
    ada.expect("Bob again?", "#chat")
    ada.reload()
    ada.expect("Bob wants a rematch")
    ada.type("#text", "no\n")
    assert bob.peer.expect(type="chat", name="Ada")["text"] == "no"
    assert ada.text("#chat").count("again?") == 1

    bob.do("leave")
    cy = visit(site, link)
    cy.expect("A seat is free")
    cy.expect("again?", "#chat")
    cy.sit("Cy").await_question("bring")
    for page in ada, cy:
        page.until(lambda: page.text("#standings").split() ==
                   "Ada 1 win +$1.00 Cy 0 wins $0.00 Bob 0 wins -$1.00".split(), "standings")


def test_a_host_who_is_sending_the_link_keeps_the_stakes_and_the_watchers(site, visit):
    with WebFront(site) as front:
        ada = visit(front)
        ada.click("Bluff")
        ada.type("#ante", 10)
        ada.sit("Ada", "Play a friend").element("#link")
        ada.type("#text", "back in a moment\n")
        eve = visit(site, f"t/{ada.table}").sit("Eve", "Just watch")
        ada.expect("Watching: Eve")
        front.cut()
        bob = visit(site, f"t/{ada.table}")
        bob.expect("Ada is waiting for you\n\nBluff, $10.00 ante")
        bob.expect("Ada back in a moment", "#chat")
        bob.sit("Bob").expect("Ada is away. The game starts when you are both here")
        bob.expect("an ante of $10.00", "#controls")
        bob.type("#text", "here\n")
        front.reachable = True
        ada.expect("Bob here", "#chat")
        assert ada.text("#chat").count("back in a moment") == 1
        bob.enter("bring", 5)
        bob.expect("Bring more than the ante of $10.00", "#error")
        for page in ada, bob:
            page.enter("bring", 500)
        eve.expect("Pot $20.00")


@pytest.mark.parametrize("how", ["Play a friend", "Play anyone"])
def test_a_lost_reply_locks_nobody_out(start_site, visit, how):
    def lose(message):
        if message["type"] in losing:
            losing.remove(message["type"])
            raise ConnectionError

    losing = ["joined", "rematched"]
    site = start_site(*SEAT_1_WINS)
    with WebFront(site, alter=lose) as front:
        ada = visit(front).sit("Ada", how)
        ada.element("#link")
        table = ada.table
        ada.reload()
        assert ada.element("#link").get_property("value").endswith(f"/t/{table}")
        bob = Guest(site, "Bob", table).join()
        play_against(ada, bob)
        ada.await_question("over")
        bob.do("rematch")
        ada.click("Rematch")
        play_against(ada, bob)
        ada.expect("You 2 – 0 Bob")
        assert not losing and len({each["guest"] for each in front.asked("join")}) == 1


def test_the_secret_is_on_disk_before_it_is_sent_and_in_no_link(site, visit):
    with WebFront(site) as front:
        page = visit(front, "#craps")
        page.run("""return new Promise((holding) => {
          const opening = indexedDB.open('dice-guests');
          opening.onupgradeneeded = () =>
            opening.result.createObjectStore('guests', { keyPath: 'id' });
          opening.onsuccess = () => {
            const store = opening.result.transaction('guests', 'readwrite').objectStore('guests');
            const spin = () => { holding(); if (!window.release) store.count().onsuccess = spin; };
            spin(); }; })""")
        page.click("dice")
        page.sit("Ada", "Play a friend")
        page.until(lambda: len(front.asked("tables")) > 1, "time to pass")
        assert not front.asked("join")
        page.run("window.release = true")
        page.element("#link")
        [join] = front.asked("join")
        assert join["guest"] not in page.driver.current_url + page.driver.page_source


def test_nobody_is_seated_at_stakes_that_they_have_not_seen(site, visit):
    rich = Guest(site, "Max", None).join(rules=["bluff"], ante=5000)
    page = visit(site)
    page.click("Bluff")
    page.type("#ante", "0.10")
    page.sit("Ada", "Play anyone").expect("Waiting for a player")
    assert page.text("#heading") == "Bluff, $0.10 ante" and len(rich.table()["people"]) == 1

    def hide_changes(message):
        if hiding and "id" not in message:
            message.update(type="unknown", seq=None)

    hiding = False
    pat = Guest(site, "Pat").join()
    with WebFront(site, alter=hide_changes) as front:
        page = visit(front, "t/t")
        page.type("#name", "Ad")
        pat.do("rematch", rules=["bluff"], ante=200)
        page.expect("Bluff, $2.00 ante", "#controls")
        assert page.element("#name").get_property("value") == "Ad"
        hiding = True
        pat.do("rematch", rules=["bluff"], ante=5000)
        page.click("Sit down")
        page.expect("The rules or the ante have just changed", "#error")
        assert column(pat.table(), "seat") == {"Pat": 1}


def test_the_rules_change_only_when_both_agree(start_site, visit):
    site = start_site(*SEAT_1_WINS)
    ada, bob = friends(site, visit)
    ada.click("Leave")
    ada.click("Give up my seat")
    bob.expect("The other seat is free")
    ada.click("Sit down")
    for page in ada, bob:
        page.enter("bring", 5)
    for roll in "first", "second":
        for page in ada, bob:
            page.expect(f"{roll} die", "#controls")
            page.enter("wager", 1)
    bob.click("Stop here")
    for ante, answer in (50, "Keep Classic"), (2, "Agree"):
        ada.click("Change rules")
        ada.click("Bluff")
        ada.type("#ante", ante)
        ada.click("Propose")
        bob.expect(f"Ada proposes Bluff, ${ante}.00 ante")
        bob.click(answer)
        if answer != "Agree":
            ada.expect("Bob wants a rematch")
    for page in ada, bob:
        page.await_question("bring")
        assert page.text("#heading") == "Bluff, $2.00 ante"


def test_the_rules_change_before_a_game_and_against_the_bot(site, visit):
    page = hosted(site, visit, motion=True)
    table = page.table
    page.click("Change rules")
    page.click("Bluff")
    page.type("#ante", "3\n")
    page.expect("Bluff, $3.00 ante", "#heading")
    bob = Guest(site, "Bob", table).join()
    page.await_question("bring")
    bob.do("rematch", rules=["classic"])
    page.expect("Bob proposes Classic")
    page.click("Agree")
    page.until(lambda: page.asked == "bring" and page.text("#heading") == "Classic", "new game")
    page.click("Invite")
    assert page.element("dialog #link").get_property("value").endswith(table)

    page.open("")
    page.sit("Ada", "Play the bot", "Classic").stop_after_a_round()
    page.click("Change rules")
    page.click("Bluff")
    page.run("document.querySelector('dialog[open] .primary').click()")
    page.expect("an ante of $1.00", "#controls")
    assert "Bot" in page.text(".far")


def test_a_result_is_seen_though_the_next_game_begins_at_once(start_site, visit):
    site = start_site(*SEAT_1_WINS)
    ada, bob = Guest(site, "Ada").join(), Guest(site, "Bob").join()
    page = visit(site, "t/t", motion=True)
    page.expect("Both seats are taken")
    play_game(ada, bob)
    for guest in ada, bob:
        guest.do("rematch")
    page.expect("Ada wins by $1.00", ".middle")
    page.expect("Two dice each", ".middle")


def test_the_winner_stays_on_and_all_of_it_is_in_view(start_site, visit):
    site = start_site(*SEAT_1_WINS)
    ada, bob = Guest(site, "Ada").join(), Guest(site, "Bob").join()
    cy = visit(site, "t/t").sit("Cy", "Wait for a seat")
    cy.expect("You are next")
    di = Guest(site, "Di").join(wait=True)
    eve = Guest(site, "Eve").watch()
    play_game(ada, bob)
    cy.expect("You play Ada next\nWaiting for Ada…")
    assert cy.driver.title.startswith("● Your seat is ready")
    ada.do("rematch")
    eve.do("chat", text="come on Cy")
    cy.enter("bring", 10)
    ada.do("bring", cents=1000)
    cy.await_question("wager")
    cy.expect("Next, by round 10: Di, Bob\nWatching: Eve")
    for size in SIZES:
        cy.emulate(size)
        cy.until(lambda: cy.sees("#others span, #standings li:first-child, #chat bdi, #text, "
                                 ".die, #controls button"), f"room for all at {size}")

    for number in range(1, 11):
        for roll, word in (1, "first"), (2, "second"):
            cy.expect(f"{word} die", "#controls")
            ada.do("wager", round=number, roll=roll, cents=0)
            cy.enter("wager", 0.1)
        if number < 10:
            cy.click("Next round")
            ada.do("vote", round=number, **{"continue": True})
    cy.expect("You are number 2 in line")
    assert column(di.table(), "seat") == {"Ada": 1, "Di": 2}
    cy.reload()
    cy.expect("You are number 2 in line")
    cy.expect("Ada wins by $2.00", ".middle")
    cy.click("Everyone")
    assert "Ada\nseated\n2 wins\n+$3.00" in cy.text("dialog[open]")
    cy.click("Close")
    cy.click("Stop waiting")
    cy.expect("You are watching")
    assert column(eve.table(), "place") == {"Bob": 1}


def test_a_restart_brings_back_the_table_and_only_those_who_return(start_site, restart, visit,
                                                                   tmp_path):
    site = start_site("--db", tmp_path / "games.db", *SEAT_1_WINS)
    ada = hosted(site, visit)
    bob = Guest(site, "Bob", ada.table).join()
    eve = Guest(site, "Eve", ada.table).watch()
    play_against(ada, bob)
    ada.expect("You 1 – 0 Bob")
    ada.expect("Watching: Eve")
    bob.server = restart(site, "--web", site.web.parts.netloc)
    WebPort(bob.server)
    ada.expect("You 1 – 0 Bob\nBob is away")
    assert eve.name not in ada.text("#others")
    ada.click("Rematch")
    bob.watch().do("rematch")
    ada.await_question("bring")
    assert people(bob.table())["Ada"]["present"]


def test_a_link_to_a_table_that_is_not_open_can_open_it_and_follows_it(site, visit):
    ada, bob = visit(site, "t/friday"), visit(site, "t/friday")
    bob.expect("This table is not open")
    ada.sit("Ada", "Open the table", "Bluff").expect("Invite a friend")
    bob.expect("Ada is waiting for you\n\nBluff, $1.00 ante")


NOTE_CALLS = """
window.calls = [];
navigator.vibrate = () => calls.push('vibration');
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  calls.push('sound');
  start.call(this, at);
};
Object.defineProperty(document, 'hidden', { get: () => !!window.away });
"""


def test_a_tab_in_the_background_calls_its_player_back(site, visit):
    page = hosted(site, visit, first=NOTE_CALLS)
    page.element("#felt").click()
    page.run("window.away = true")
    assert "●" not in page.driver.title
    bob = Guest(site, "Bob", page.table).join()
    page.until(lambda: page.driver.title == "● Your turn · dice", "title")
    assert page.run("return calls") == ["vibration", "sound", "sound"]
    page.element(".bell").click()
    page.reload()
    page.enter("bring", 5)
    page.element("#felt").click()
    page.run("window.away = true")
    bob.do("bring", cents=500)
    page.await_question("wager")
    assert page.driver.title == "● Your turn · dice" and not page.run("return calls")
    assert page.element(".bell").get_attribute("aria-pressed") == "false"


def test_the_result_has_the_record_and_the_terminals_review(site, visit, tmp_path):
    with WebFront(site) as front:
        page = visit(front)
        page.click("Bluff")
        page.element("#level").send_keys("easy")
        page.sit("Ada", "Play the bot").stop_after_a_round()
        mine = [int(face) for face in page.dice("near")]
        record = downloaded_record(page, tmp_path, "Download")
        assert dice("verify", record).returncode == 0
        page.click("Review")
        page.expect("luck in your own dice", "#review")
        assert "perfect" in page.text("#review")
        [request] = front.asked("review")
    events = [json.loads(line) for line in record.open()]
    history = "".join(each.get("action", "/")[0] for each in events
                      if each["type"] in ("acted", "dealt"))[1:]
    assert request["opponent"] == "easy" and request["rounds"] == [{
        "round": 1, "ante": 100, "cap": 10000, "first": True, "history": history, "dice": mine,
        "cents": events[-1]["balances"][0] - 10000}]


def test_folded_dice_go_to_the_server_only_after_a_word(site, visit):
    with WebFront(site) as front:
        page = hosted(front, visit, "Bluff")
        site.start("bot", "--table", page.table)
        page.stop_after_a_round()
        page.click("Review")
        page.expect("learns your dice", "#review")
        assert not front.asked("review")
        page.click("Review my game")
        page.expect("luck in your own dice", "#review")
