"""Whole games in Chromium, against the real server."""

import base64
import hashlib
import json
import subprocess

import pytest
from authority import Authority
from bluff_players import hands
from browser import DESKTOP, PHONE, Page, start_chromium
from harness import Client, dice

pytestmark = pytest.mark.browser
both_rules = pytest.mark.parametrize("rules", ["Classic", "Bluff"])


def friends(site, visit, rules="Classic", names=("Ada", "Bob"), money=("50", "$ 80,50"),
            **options):
    """Two devices, the second having followed the first's link, with money brought."""
    ada = visit(site, **options).sit(names[0], "Play a friend", rules)
    link = ada.element("#link").get_attribute("value")
    assert link == f"{ada.home}t/{ada.table}"
    bob = visit(site, f"t/{ada.table}")
    bob.expect("is waiting for you")
    bob.sit(names[1])
    ada.enter("bring", money[0])
    bob.enter("bring", money[1])
    return ada, bob


def downloaded_record(page, folder, label="Download record"):
    page.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
    page.click(label)
    return page.until(lambda: next(folder.glob("dice-*.jsonl"), None), "download")


@pytest.mark.every_browser
def test_two_browsers_play_the_classic_game(start_site, visit):
    site = start_site("--scripted-dice", "6,1,5,2")
    ada, bob = friends(site, visit)
    ada.enter("wager", "50.01")
    ada.expect("You have only $50.00")
    assert ada.driver.title.startswith("● Your turn")
    ada.enter("wager", 5)
    ada.expect("Waiting for Bob")
    assert "Your turn" not in ada.driver.title
    bob.enter("wager", 7)
    for page in ada, bob:
        page.expect("second die", "#controls")
        page.enter("wager", "2.25")
    ada.expect("You win $9.25\n11 beats 3")
    bob.expect("Ada wins $9.25")
    assert (ada.dice("near"), bob.dice("near")) == (["6", "5"], ["1", "2"])
    assert bob.text(".near .balance") == "$71.25"
    assert bob.text("#verified") == "Scripted dice: not fair"
    bob.click("Stop here")
    ada.expect("You win by $9.25\nBob ended the game")
    ada.expect("You 1 – 0 Bob")

    ada.click("Replay")
    ada.click("Forward")
    ada.expect("You wager $5.00", "#question")
    bob.click("Rematch")  # Ada is still at the table
    ada.expect("Bob wants a rematch")
    assert "You win by $9.25" in ada.text(".middle")
    site.stop()
    ada.expect("The server has stopped")
    assert not ada.offers("Rematch")


def test_two_browsers_play_bluff_while_a_third_watches(site, visit, tmp_path):
    ada, bob = friends(site, visit, "Bluff")
    eve = visit(site, f"t/{ada.table}")
    eve.expect("Both seats are taken")
    ada.await_question("act")
    assert not ada.offers("Fold")
    assert ada.dice("near")[0].isdigit() and ada.dice("far") == ["hidden", "none"]
    ada.pause()
    ada.press("r")
    bob.click("Raise $4.00")
    ada.expect("$2.00 to stay in")
    assert not ada.offers("Raise")
    ada.click("Call $2.00")
    ada.click("Check")
    eve.expect("Pot $10.00\nSecond die")
    assert eve.dice("near") == eve.dice("far") == ["hidden", "hidden"]
    seen = [ada.dice("near"), bob.dice("near")]
    bob.click("Check")
    for page in ada, bob:
        page.click("Next round")
    bob.click("Bet $2.00")
    folded = ada.await_question("act") and ada.dice("near")
    ada.click("Fold")
    eve.expect("Bob wins $1.00\nAda folds")
    ada.click("Stop here")
    ada.expect("3 rolls verified")

    ada.click("dice")
    ada.click("Bob")
    record = downloaded_record(ada, tmp_path)
    assert dice("verify", record).returncode == 0
    shown, = (each for each in map(json.loads, record.open()) if each["type"] == "shown")
    assert [list(map(int, hand)) for hand in seen] == hands(1, shown["keys"])
    ada.element("#scrub").send_keys("\ue010")  # End
    ada.expect("You ended the game", "#question")
    assert (ada.dice("near"), ada.dice("far")) == (folded, ["hidden", "none"])


@pytest.mark.every_browser
@both_rules
def test_a_browser_plays_the_terminal(site, visit, rules):
    page = visit(site).sit("Ada", "Play a friend", rules)
    page.element("#link")
    terminal = Client("play", f"{site.web.url}/t/{page.table}")
    terminal.process.stdin.write(b"100\n5\n7\n" if rules == "Classic" else b"100\nc\nc\n")
    page.stop_after_a_round()
    assert terminal.finish() == 0
    assert "2 rolls verified" in terminal.err.text and "2 rolls verified" in page.text()


@pytest.mark.parametrize("rules, level", [("Classic", "normal"), ("Bluff", "easy"),
                                          ("Bluff", "normal"), ("Bluff", "perfect")])
def test_a_browser_plays_the_bot_and_has_a_rematch(site, visit, rules, level):
    page = visit(site)
    page.click(rules)
    assert page.element("#level").is_displayed() == (rules == "Bluff")
    if rules == "Bluff":
        page.element("#level").send_keys(level)
    page.sit("Ada", "Play the bot").stop_after_a_round()
    assert rules == "Classic" or level in page.text(".far .plate")
    assert "roll" in page.text("#verified") and "0 rolls" not in page.text("#verified")
    page.click("Rematch")
    page.await_question("bring")
    assert page.text("#heading").startswith(rules)


def test_a_rematch_keeps_the_score_the_chat_and_the_watchers(start_site, visit):
    site = start_site("--scripted-dice", "6,1")
    ada, bob = friends(site, visit)
    eve = visit(site, f"t/{ada.table}")
    eve.sit("Eve", "Just watch")
    ada.expect("Watching: Eve")
    for wins in 1, 2:
        ada.enter("wager", 0)
        bob.await_question("wager")
        bob.click("All in")
        bob.click("Wager")
        ada.expect("second die", "#controls")
        ada.click("Wager")
        bob.expect(f"You 0 – {wins} Ada")
        eve.expect("Bob ran out of money")
        eve.type("#text", f"ouch {wins}\n")
        bob.expect(f"Eve ouch {wins}", "#chat")
        ada.click("Rematch")
        bob.expect("Ada wants a rematch")
        bob.reload()
        bob.click("Rematch")
        for page in ada, bob:
            page.enter("bring", 10)
    assert "ouch 1" in bob.text("#chat")


def test_friends_meet_for_a_rematch_though_one_had_gone(site, visit):
    ada, bob = friends(site, visit)
    table = ada.table
    bob.click("Leave")
    bob.element("#go").click()
    bob.expect("Ada", "#games")
    ada.expect("The other seat is free")
    ada.click("Wait for a player")
    ada.expect("Invite a friend")
    bob.click("With Ada")
    bob.click("Sit down")
    assert bob.table == table
    ada.await_question("bring")


def test_strangers_meet_at_a_public_table(site, visit):
    ada = visit(site).sit("Ada", "Play anyone", "Bluff")
    ada.expect("Waiting for a player")
    bob = visit(site)
    bob.expect("Bluff, $1.00 ante · waiting", "#tables")
    bob.click("Ada")
    bob.expect("Ada is waiting")
    bob.sit("Bob").await_question("bring")
    assert bob.table == ada.table


def test_names_and_chat_stay_text(site, visit):
    markup = "<img src=x onerror=alert(1)>"
    ada, bob = friends(site, visit, names=(markup, "<b>&amp;"))
    bob.type("#text", f"{markup} </li>$&\n")
    ada.expect(f"<b>&amp; {markup} </li>$&", "#chat")
    bob.expect(f"{markup} brings", "#moves")
    assert not any(page.run("return document.querySelector('main img')") for page in (ada, bob))


def test_dice_roll_unless_reduced_motion_is_asked_for(site, visit):
    pages = friends(site, visit, motion=True)
    for page in pages:
        page.enter("wager", 1)
    for page, animation in zip(pages, ["roll, faces", "none"]):
        page.expect("second die", "#controls")
        assert page.element(".near .die").value_of_css_property("animation-name") == animation
        page.until(lambda: "You roll" in page.run("return spoken.textContent"), "announcement")


def test_the_table_its_controls_and_the_chat_are_in_view(site, visit):
    ada, bob = friends(site, visit, names=("W" * 32, "M" * 32), money=(10**9, 10**9))
    bob.enter("wager", "999,999,999.99")
    bob.type("#text", "a line of talk\n")
    ada.expect("a line of talk", "#chat")
    ada.click("All in")
    for size in (320, 568), (360, 640), (740, 340), PHONE, DESKTOP:
        ada.emulate(size)
        assert ada.run("return document.documentElement.scrollWidth") <= size[0]
        for part in ".die", ".amount", "#controls :is(button, input)":
            assert ada.sees(part), (part, size)
        assert ada.run("return [...document.querySelectorAll('.amount')]"
                       ".every((each) => each.getClientRects().length === 1)"), size
        assert size[0] == 320 or ada.until(lambda: ada.sees("#chat bdi"), f"chat at {size}")


def test_a_game_needs_only_the_keyboard(site, visit):
    page = visit(site)
    page.element("#name")
    page.press("\tAda\t\t\t\n")  # past the rules and "Play a friend", to the bot
    for ask in "bring", "wager", "wager", "vote":
        page.await_question(ask)
        page.pause()
        page.press("\n")
    page.expect("Round 2", "#heading")


def test_the_craps_report_is_the_terminals(site, visit):
    page = visit(site)
    page.click("The craps report")
    page.expect("Analysis")
    page.type("#seed", "42\n")
    page.expect("Seed 42\n")
    report = json.loads(site.run("craps", "--seed", 42, "--json").stdout)
    assert f"{report['wins']:,}\nwins" in page.text() and "49.293% 244/495" in page.text()
    faces = [str(face) for rolls in report["shown"] for roll in rolls for face in roll]
    assert page.dice("throws") == faces
    page.type("#rounds", "1e12\n")
    page.click("Cancel")
    page.until(lambda: page.offers("Roll"), "end of the run")
    page.type("#rounds", "1.5\n")
    page.expect("Rounds: “1.5” is not a whole number", "#error")


def test_a_game_over_https_under_a_path(start_site, tmp_path):
    flags = Authority(tmp_path / "ca").issue("DNS:dice.test")
    key = subprocess.check_output(
        ["openssl", "pkey", "-in", flags[3], "-pubout", "-outform", "der"])
    trusted = base64.b64encode(hashlib.sha256(key).digest()).decode()
    site = start_site(*flags, "--public-url", "https://dice.test/games/")
    chromium = start_chromium(f"--ignore-certificate-errors-spki-list={trusted}")
    try:
        page = Page(chromium, site.web.parts.port, "games/", host="dice.test", scheme="https")
        assert page.run("return isSecureContext")
        page.sit("Ada", "Play a friend")
        link = page.element("#link").get_attribute("value")
        assert link == f"https://dice.test/games/t/{page.table}"
        site.start("bot", "--table", page.table)
        page.await_question("bring")
        page.reload()
        page.stop_after_a_round()
        page.expect("2 rolls verified")
    finally:
        chromium.quit()
