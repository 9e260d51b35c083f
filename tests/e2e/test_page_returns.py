"""The page finds its seat again, or says plainly why not."""

import json
import secrets
import shutil

import pytest
from bluff_players import BLUFF, chain
from harness import CASES, sha256
from web_front import WebFront
from web_port import WebPort

pytestmark = pytest.mark.browser


def against_a_peer(site, visit, rules="classic", front=None, **options):
    """The page is Player 2, and has brought its money."""
    peer = site.connect().join(table="t", name="Pat", rules=[rules])
    peer.do(type="bring", cents=5000)
    page = visit(front or site, "t/t", **options)
    page.expect("Pat is waiting")
    page.sit("Ada").enter("bring", 50)
    peer.expect(type="prompt")
    return peer, page


def hold_up_the_roll(peer, page, rules):
    """Returns, once the page has sent its share, the request that would complete the roll."""
    key = secrets.token_hex(32)
    if rules == "bluff":
        peer.do(type="ante", round=1, commit=chain(key)[0])
    else:
        peer.do(type="wager", round=1, roll=1, cents=100, commit=sha256(chain(key)[1]))
        page.enter("wager", 3)
    peer.expect(ask="reveal")
    page.until(lambda: page.run("return sent").count("reveal"), "share")
    return dict(type="reveal", round=1, roll=1, share=chain(key)[1])


NOTE_SENDING = """
window.sent = [];
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  sent.push(JSON.parse(text).type);
  send.call(this, text);
};
"""


@pytest.mark.parametrize("rules", ["classic", "bluff"])
def test_a_reload_and_a_killed_server_in_mid_roll_lose_nothing(start_site, restart, visit, tmp_path,
                                                               rules):
    site = start_site("--db", tmp_path / "games.db")
    peer, page = against_a_peer(site, visit, rules, first=NOTE_SENDING)
    reveal = hold_up_the_roll(peer, page, rules)
    page.reload()
    page.until(lambda: "reveal" in page.run("return sent"), "share again")
    site.kill()
    page.expect("Reconnecting… It had been sent your share")
    site = restart(site, "--web", site.web.parts.netloc)
    WebPort(site)
    returned = site.connect()
    returned.do(type="resume", token=peer.seat["token"], rules=BLUFF + ["classic"])
    returned.do(**reveal)
    page.expect("1 roll verified")
    assert page.dice("near")[0].isdigit() and not page.text("#note")


def test_a_restored_server_is_not_called_a_cheat(start_site, restart, visit, tmp_path):
    (tmp_path / "db").mkdir()
    site = start_site("--db", tmp_path / "db/games.db")
    _, page = against_a_peer(site, visit)
    shutil.copytree(tmp_path / "db", tmp_path / "backup")
    page.enter("wager", 3)
    page.expect("You wager")
    restart(site, "--web", site.web.parts.netloc, "--db", tmp_path / "backup/games.db")
    page.expect("The server has lost moves")


def test_nothing_is_sent_before_it_is_saved(site, visit):
    peer, page = against_a_peer(site, visit, first=NOTE_SENDING)
    page.await_question("wager")
    # A transaction that goes on until it is told keeps the page's own waiting.
    page.run("""return new Promise((holding) => indexedDB.open('dice').onsuccess = (opened) => {
        const store = opened.target.result.transaction('seats', 'readwrite')
          .objectStore('seats');
        const spin = () => { holding(); if (!window.release) store.count().onsuccess = spin; };
        spin(); })""")
    page.enter("wager", 3)
    peer.do(type="chat", text="still there?")
    page.expect("still there?")
    assert "wager" not in page.run("return sent")
    page.run("window.release = true")
    peer.expect(type="wagered", cents=300)


def test_a_move_made_with_no_network_is_sent_when_it_is_back(site, visit):
    with WebFront(site) as front:
        peer, page = against_a_peer(site, visit, front=front)
        page.await_question("wager")
        front.cut()
        page.expect("Reconnecting")
        page.enter("wager", 3)
        peer.do(type="wager", round=1, roll=1, cents=100)
        front.reachable = True
        page.expect("1 roll verified")
        peer.expect(type="wagered", seat=2, cents=300)


def test_a_phone_that_wakes_does_not_trust_its_old_connection(site, visit):
    peer, page = against_a_peer(site, visit, first=NOTE_SENDING)
    page.await_question("wager")
    page.type("#amount", "4.")
    page.run("const now = Date.now; Date.now = () => now() + 30000")
    page.until(lambda: "resume" in page.run("return sent"), "return")
    peer.do(type="wager", round=1, roll=1, cents=100)
    page.expect("Pat wagers")
    page.pause()
    page.element("#amount").send_keys("25\n")
    peer.expect(type="wagered", seat=2, cents=425)


@pytest.mark.every_browser
def test_a_second_tab_takes_the_seat_and_the_first_can_take_it_back(site, visit):
    peer, first = against_a_peer(site, visit)
    first.await_question("wager")
    second = visit(site, "t/t", host=first.host)
    second.click("Continue as Ada")
    second.enter("wager", 3)
    peer.expect(type="wagered", cents=300)
    first.click("Play here instead")
    second.expect("You have moved to another tab")
    peer.do(type="wager", round=1, roll=1, cents=100)
    first.expect("1 roll verified")


@pytest.mark.every_browser
def test_the_logo_and_back_ask_first_and_the_lobby_leads_back(site, visit):
    _, page = against_a_peer(site, visit)
    page.await_question("wager")
    for leave in lambda: page.click("dice"), lambda: page.run("history.back()"):
        for _ in range(2):
            leave()
            page.click("Stay")
            assert page.asked == "wager" and page.table == "t"
    page.open("")
    page.click("Return to your game with Pat")
    page.await_question("wager")


def test_games_that_ended_meanwhile_are_filed_and_no_outage_is_claimed(start_site, visit):
    site = start_site("--reconnect-timeout", 1)
    peer, page = against_a_peer(site, visit)
    peer.do(type="wager", round=1, roll=1, cents=0)
    page.enter("wager", 3)
    page.expect("second die", "#controls")
    page.driver.get("about:blank")
    peer.expect(type="left", reason="timeout")
    page.driver.back()
    page.expect("Your time ran out while you were away", "#note")
    page.open("")
    page.expect("Return to your game with Pat")
    peer.do(type="wager", round=1, roll=2, cents=0)
    peer.expect(type="game_over")
    page.reload()
    page.expect("Pat", "#games")
    assert "$" in page.text("#games") and not page.offers("Return")


def test_an_outage_is_not_met_with_sockets_that_fail(site, visit):
    """Firefox would make each later one wait longer."""
    with WebFront(site) as front:
        _, page = against_a_peer(site, visit, front=front)
        page.await_question("wager")
        front.cut()
        page.until(lambda: front.refusals > 5, "attempts")
        front.reachable = True
        page.until(lambda: front.asked("resume"), "return")
        assert front.refused_sockets == 0


FAIL_STORAGE = """
let failures = arguments[0];
const transaction = IDBDatabase.prototype.transaction;
IDBDatabase.prototype.transaction = function (...given) {
  if (failures-- > 0) throw new DOMException('Connection lost', 'UnknownError');
  return transaction.apply(this, given);
};
"""


@pytest.mark.parametrize("failures", [1, 1000])
def test_errors_of_the_browsers_database_lose_no_seat(site, visit, failures):
    peer, page = against_a_peer(site, visit)
    page.await_question("wager")
    page.run(FAIL_STORAGE, failures)
    page.enter("wager", 3)
    peer.expect(type="wagered", cents=300)
    page.reload()
    peer.do(type="wager", round=1, roll=1, cents=100)
    page.expect("1 roll verified")
    assert not page.element("#blocked").is_displayed()


RESTORE_STORAGE = """
const stored = JSON.parse(arguments[0]);
Object.assign(localStorage, stored.localStorage);
const opening = indexedDB.open('dice', stored.version);
opening.onupgradeneeded = () => {
  const store = opening.result.createObjectStore('seats', { keyPath: 'id' });
  for (const seat of stored.seats) store.put(seat);
};
return new Promise((done) => (opening.onsuccess = () => done(opening.result.close())));
"""


def test_what_the_page_of_release_1_1_stored_still_opens(start_site, visit, tmp_path):
    """That page and its server made the files: two games against the bot, and a third begun."""
    release = CASES / "release-1.1/page"
    stored = (release / "storage.json").read_text()
    site = start_site("--db", shutil.copy(release / "games.db", tmp_path))
    page = visit(site, "#craps")
    page.run(RESTORE_STORAGE, stored)
    page.click("dice")
    page.expect("-$5.00", "#games")
    assert "Classic" in page.text("#games") and page.element("#name").get_property("value") == "Ada"
    page.click("Bot (normal)")
    page.click("Forward")
    page.expect("You roll", "#question")
    page.click("dice")
    page.click("Return to your game with Bot (easy)")
    page.await_question("act")
    assert page.dice("near")[0] == json.loads(stored)["die"]
    page.stop_after_a_round()


def test_two_people_can_play_in_one_browser(site, visit):
    ada = visit(site).sit("Ada", "Play a friend")
    ada.element("#link")
    bob = visit(site, f"t/{ada.table}", host=ada.host)
    bob.click("Join as someone else")
    bob.sit("Bob")
    for page, name in (ada, "Ada"), (bob, "Bob"):
        page.await_question("bring")
        page.reload()
        page.expect(f"{name} (you)")
        page.enter("bring", 5)
    ada.await_question("wager")


def test_clocks_show_and_run_out(start_site, visit):
    site = start_site("--turn-timeout", 2)
    peer = site.connect().join(table="t", name="Pat")
    peer.do(type="bring", cents=5000)
    page = visit(site, "t/t")
    page.expect("Pat is waiting")
    page.sit("Ada").expect("You ran out of time")
    assert "allows only 2 s to answer" in page.text("#note")


def test_a_player_who_is_away_is_shown_with_the_time_left(site, visit):
    peer, page = against_a_peer(site, visit)
    page.until(lambda: page.text(".near .clock")[:2] in ("5:", "4:"), "clock")
    peer.close()
    page.expect("away 0:", ".far .clock")


def test_a_finished_and_a_forgotten_game_are_explained(site, restart, visit):
    peer, page = against_a_peer(site, visit)
    peer.do(type="leave")
    page.await_question("over")
    page.open("")
    page.open("t/t")
    page.click("See your last game here")
    page.element("#scrub")
    _, page = against_a_peer(site, visit)
    page.await_question("wager")
    restart(site, "--web", site.web.parts.netloc)
    page.expect("The server no longer has it")


@pytest.mark.parametrize("refused", ["join", "vote"])
def test_a_limit_of_the_servers_is_explained(site, visit, refused):
    def refuse(message):
        if any(request["id"] == message.get("id") for request in front.asked(refused)):
            message.update(type="error", code="busy", message="Enough for this hour")

    with WebFront(site, alter=refuse) as front:
        page = visit(front).sit("Ada", "Play the bot")
        while page.until(lambda: page.asked or "Enough" in page.text(), "refusal") is not True:
            page.run("document.querySelector('#controls .primary')?.click()")


def test_with_storage_blocked_the_page_says_so_and_plays(site, visit):
    block = """for (const name of ['indexedDB', 'localStorage']) Object.defineProperty(window, name,
        { get() { throw new DOMException('denied', 'SecurityError'); } });"""
    peer, page = against_a_peer(site, visit, first=block)
    page.expect("does not let the page save anything", "#blocked")
    page.enter("wager", 3)
    peer.do(type="wager", round=1, roll=1, cents=100)
    page.expect("1 roll verified")
