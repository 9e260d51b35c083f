"""Craps on the page, as a player meets it."""

import os

import pytest
from craps_players import CrapsPlayer, roll_together
from harness import SOURCE
from page_felt import Felt, scripted

pytestmark = pytest.mark.browser

SIZES = [(360, 640), (390, 844), (740, 340), (1280, 800)]
COMMON = ('.box > .spot, .lines .spot, #cash, #chips input, .actions button, .stick, '
          '.tabs [data-tab="side"]')
AXE = SOURCE / "node_modules/axe-core/axe.min.js"


def violations(page):
    if not AXE.exists() and not os.environ.get("DICE_REQUIRE_ALL_TESTS"):
        pytest.skip("axe-core is needed: npm ci")
    if not page.run("return 'axe' in window"):
        page.run(AXE.read_text())
    return page.run("""return axe.run({ resultTypes: ['violations'] }).then(({ violations }) =>
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)))""")


@pytest.mark.every_browser
def test_a_first_timer_is_walked_through_a_pass_bet_and_gets_a_review(start_site, visit):
    site = scripted(start_site, "24 35 33 34")
    page = visit(site)
    felt = Felt(page).open()
    page.expect("Tap the pass line", "#hint")
    felt.tap("come")
    page.expect("The come bet is made while there is a point", "#hint")
    assert "not open now" in felt.label("come")
    felt.tap("pass")
    page.expect("Now tap Roll", "#hint")
    felt.roll()
    page.expect("The point is 6. Keep rolling", "#hint")
    felt.tap("odds pass", "place 8", "any-seven")
    page.expect("Kept up, $5 loses $83.33 an hour on average", "#hint")
    felt.roll()
    page.expect("Place 8: $6 at 7 to 6 pays $7", ".stick")
    page.expect("+$2", ".call")
    assert page.text('[data-spot="place 8"] .outcome').strip() == "+$7"
    felt.roll()
    page.expect("Your pass line bet won", "#hint")
    felt.has("$507")
    assert felt.count('.beckons[data-spot="pass"]') == 1
    felt.shows("place 8", "your $6, off")
    page.click("How to play")
    page.expect("Bets of $5 to $5,000, 3-4-5x odds", "dialog[open]")
    page.click("Close")

    felt.leave()
    page.expect("You won $13")
    page.expect("Your result\n+$13", "#split")
    page.expect("any-seven", "#habits")
    page.expect("iron-cross", "#systems")
    page.click("Forward")
    page.expect("Roll 2 of 3. $16 on the table, +$2 so far", "#caption")
    assert page.element("[download]").get_attribute("download").endswith(".jsonl")
    page.click("What if")
    page.expect("does best on your rolls")
    assert page.element("#log").get_property("value") == "2 4\n3 5\n3 3"
    page.open("")
    page.expect("+$13.00", "#games")


def test_stakes_snap_and_each_shortcut_does_what_it_says(start_site, visit):
    page = visit(scripted(start_site, "22 45 34"))
    felt = Felt(page).open()
    felt.press('[aria-label="$1"]')
    felt.tap("pass", "place 6", "place 6", "horn")
    felt.has("$479")  # the minimum of $5, two units of $6, and $4
    felt.press("#undo")
    felt.has("$483")
    felt.roll()
    felt.tap("pass")
    page.expect("cannot be raised", "#hint")
    felt.press('[aria-label="$25"]')
    felt.tap("odds pass", "come")
    felt.shows("odds pass", "your $15")
    felt.roll()
    felt.shows("odds come on 9", "your $25 come on 9")
    for shortcut, spot, label in [
            ("Max odds", "odds come on 9", "your $100"),
            ("Press to 24: place 6", "place 6", "your $24"),
            ("Inside +$98", "place 5", "your $25"), ("Turn all off", "place 8", "your $24, off"),
            ("Turn on: place 6", "place 6", "your $48")]:
        felt.shortcut(shortcut)
        felt.shows(spot, label)
    assert "off" not in felt.label("place 6")
    felt.shortcut("Take down: place 9")
    felt.has("$258")
    felt.press('[aria-label="$100"]')
    felt.tap("field", "field", "field")
    page.expect("and you have $58", "#hint")
    felt.shows("field", "your $200")
    page.click("Bring more")
    page.type("dialog[open] input", "1,000\n")
    felt.has("$1,058")
    felt.shortcut("Clear")
    felt.has("$1,470")
    felt.press("#undo")
    felt.has("$1,058")
    felt.roll()
    page.expect("Seven out", ".call")
    felt.press("#same")
    felt.shows("pass", "your $5")
    felt.shows("place 6", "your $48")
    felt.press("#ask")
    felt.tap("lay 4")
    page.expect("1 to 2, less 5%", "dialog[open]")
    page.pause()
    page.type("dialog[open] input", "2\n")
    page.expect("The table minimum for lay 4 is $5", "#hint")
    assert "your" not in felt.label("lay 4")


def test_a_double_tap_bets_once_and_rolls_once_and_keys_do_it_all(start_site, visit):
    from selenium.webdriver import Keys

    page = visit(scripted(start_site, "22 45"), motion=True)
    felt = Felt(page).open()
    felt.double_tap('[data-spot="pass"]')
    felt.has("$495")
    felt.double_tap("#roll")
    page.expect("The point is 4", ".call")
    felt.settled()
    page.run("arguments[0].focus()", page.element('[data-spot="place 9"]'))
    page.press("3" + Keys.ENTER + Keys.ENTER)
    felt.shows("place 9", "your $50")
    page.press("u")
    felt.shows("place 9", "your $25")
    page.press(Keys.DELETE)
    felt.has("$495")
    assert felt.rolls_listed() == 1
    page.press(Keys.ENTER)
    page.until(lambda: page.press("r") or felt.rolls_listed() > 1, "roll")
    page.expect("Nine. Place 9: $25 at 7 to 5 pays $35. Net +$35", "#spoken")
    assert page.run("return document.activeElement.dataset.spot") == "place 9"

    cash = page.text("#cash b")
    where = page.element('[data-spot="field"]').rect
    page.command("Input.dispatchTouchEvent", type="touchStart",
                 touchPoints=[{"x": where["x"] + 20, "y": where["y"] + 20}])
    page.expect("Wins if the next roll", "dialog[open]")
    page.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
    page.pause()
    assert felt.count("dialog[open]") == 1 and page.text("#cash b") == cash


@pytest.mark.parametrize("house", ["usual", "crapless"])
def test_a_full_table_fits_every_screen_and_passes_the_accessibility_checker(
        start_site, visit, house):
    site = scripted(start_site, "24 45")
    friends = [CrapsPlayer(site, checks=False).sit(
        name=f"Bartholomew {n}", house={"minimum": 500, "crapless": house == "crapless"})
        for n in range(7)]
    page = visit(site, "t/t")
    page.expect("7 players at the table")
    felt = Felt(page).open("Sit down")
    for friend in friends:
        friend.bet(1, {"pass": 10, "place 8": 12})
    felt.tap("pass", "fire", "hop 2 3", *(f"{bet} {n}" for bet in ("place", "buy", "hard")
                                          for n in (4, 6, 8, 10)))
    felt.roll(*friends)
    felt.tap("come", "odds pass", "field")
    felt.roll(*friends)
    friends[0].ready(3)
    friends[0].do(type="chat", text="Come on, six!")
    page.expect("Come on, six!", "#heard")
    page.expect("0:", "#roll")
    assert felt.count('[data-spot="place 8"] .others i') == 7
    assert (felt.count(".box"), felt.count("[data-spot^=dont]")) == \
        {"usual": (6, 2), "crapless": (10, 0)}[house]
    for size, dark in zip(SIZES, [False, True, house == "usual", house != "usual"]):
        page.emulate(size, dark=dark)
        assert page.run("const { scrollWidth, scrollHeight } = document.documentElement;"
                        "return [scrollWidth, scrollHeight]") == list(size)
        assert page.run("""return [...document.querySelectorAll(arguments[0])].filter((each) => {
            const { x, y, width, height } = each.getBoundingClientRect();
            const hit = document.elementFromPoint(x + width / 2, y + height / 2);
            return !each.contains(hit) ||
              Math.min(width, height) < (each.matches('.spot') ? 44 : 30);
          }).map((each) => each.outerHTML)""", COMMON) == [], size
        if size in SIZES[::3] or house == "usual":
            assert violations(page) == [], size
    if house == "usual":
        page.emulate(SIZES[0])
        for opener in ("#bets", "#everyone", ".stick"):
            felt.press(opener)
            assert violations(page) == [], opener
            page.click("Close")
        felt.leave()
        page.expect("Edge and luck")
        assert violations(page) == []


def test_any_felt_can_be_written_as_a_strategy_that_makes_the_same_bets(site, visit):
    player = CrapsPlayer(site, checks=False)
    facts = player.do(type="odds", layout=True)["bets"]
    bets = [{"bet": fact["bet"], "cents": 120000} for fact in facts
            if fact["moment"] in ("always", "point_off", "new_shooter", "after_seven")]
    next(each for each in bets if each["bet"] == "place 6")["working"] = True
    travelled = [{"bet": bet, "cents": cents} for bet, cents in [
        ("pass on 6", 1000), ("odds pass on 6", 5000), ("come on 4", 500), ("come on 9", 500),
        ("odds come on 4", 1000), ("dont-come on 5", 700), ("odds dont-come on 5", 900)]]
    texts = visit(site).run("""const [facts, felts] = arguments;
        return Promise.all(['laboratory', 'stakes'].map((name) =>
          import(`${document.baseURI}craps/${name}.js`))).then(([{ asStrategy }, { Stakes }]) =>
          felts.map((bets) =>
            asStrategy(new Stakes(new Map(facts.map((each) => [each.bet, each])), {}, bets))))""",
                            facts, [bets, travelled])
    made = player.do(type="coach", text=texts[0], bankroll=10**9, rolls=[])["bets"]
    assert {(each["bet"], each["cents"], each.get("working")) for each in made} == \
        {(each["bet"], each["cents"], each.get("working")) for each in bets}
    assert texts[1].splitlines() == [
        "pass $10", "odds pass max", "come $5 while fewer than 2 come bets", "odds come $10",
        "dont-come $7 while fewer than 1 dont-come bets", "odds dont-come $9"]
    assert player.do(type="coach", text=texts[1], bankroll=10**5, rolls=[])["bets"]


def test_a_coach_from_the_laboratory_and_a_rival(start_site, visit):
    site = scripted(start_site, "24 35 34")
    page = visit(site, "#practise/name=mine&text=pass+10%0Aodds+pass+2x&minimum=10&bankroll=300")
    felt = Felt(page).settled()
    page.expect("mine: pass line $10", "#hint")
    assert "the coach says $10" in felt.label("pass")
    page.click("Add a rival")
    page.click("iron-cross")
    page.expect("iron-cross", ".rail")
    page.click("Follow")
    page.expect("your bets are right", "#hint")
    felt.roll()
    page.expect("pass odds on 6 $20", "#hint")
    felt.roll()
    page.reload()
    page.expect("pass odds on 6 $20", "#hint")
    page.expect("+$18", ".rail")
    felt.press("#everyone")
    page.click("Add a rival")
    page.click("dont-pass")
    page.expect("dont-pass starts to bet after the next seven-out", "#hint")
    page.expect("waits", ".rail")
    page.click("Follow")
    felt.has("$270")
    felt.roll()
    page.expect("mine: pass line $10", "#hint")
    assert "waits" not in page.text(".rail")
    felt.leave()
    page.expect("You departed from mine on 1 roll.")


def test_a_match_between_two_pages_and_another_after_it(start_site, visit):
    site = scripted(start_site, "22 34")
    ada = visit(site)
    ada.type("#name", "Ada")
    ada.click("A match")
    ada.type('[name="minimum"]', "ten")
    ada.click("Open the table")
    ada.expect("Minimum: That is not an amount", "dialog[open]")
    ada.type('[name="minimum"]', "10")
    ada.type('[name="shooters"]', "1")
    ada.click("Open the table")
    ada.expect("A match of 1 shooter, from $500 each")
    bob = visit(site, f"t/{ada.table}").sit("Bob")
    bob.expect("Waiting for Ada to start it")
    ada.click("Start the match")
    felts = [Felt(ada).settled(), Felt(bob).settled()]
    felts[0].tap("pass")
    felts[1].tap("dont-pass")
    for felt in felts * 2:
        felt.ready()
    ada.expect("Bob wins the match")
    bob.expect("You win the match")
    assert ada.text(".rail").split()[:2] == ["Bob", "+$10"]
    for page in (ada, bob):
        page.click("Play again")
    ada.expect("Start the match")
    bob.open("")
    bob.expect("+$10.00", "#games")


def test_a_terminal_and_a_page_share_the_dice_and_the_talk(site, visit):
    page = visit(site)
    felt = Felt(page).open("Invite friends")
    assert page.element("#link").get_property("value").endswith(f"/t/{page.table}")
    page.click("Close")
    terminal = site.start("play", "--table", page.table, "--name", "Bob", "--bankroll", 500)
    terminal.answer("Your bet, or Enter to roll:", "field 10")
    page.element('[data-spot="field"] .others .seat-2')
    page.click("Chat")
    page.type("#text", "Good luck\n")
    terminal.out.expect("Good luck")
    page.click("Close")
    felt.tap("field")
    felt.ready()
    page.expect("Waiting", "#roll")
    terminal.answer("", "")
    page.until(felt.rolls_listed, "roll")
    first, second = page.run(
        "return [...document.querySelectorAll('.stick .die')].map((die) => die.dataset.face)")
    terminal.out.expect(f"Roll 1: {first} and {second}.")
    assert page.text("#note") == ""


def test_the_laboratory_is_given_a_tables_unusual_rules(site, visit):
    friend = CrapsPlayer(site).sit(house={"odds": [2, 3, 4], "field": [4, 2]})
    page = visit(site, "t/t")
    felt = Felt(page).open("Sit down")
    felt.tap("field")
    friend.expect(type="staked")
    felt.shortcut("Test these bets")
    page.expect("2-3-4x odds and a field that pays 4 to 1 on 2", "#report")


def test_what_if_starts_at_a_come_out_as_the_reviews_systems_do(start_site, visit):
    site = scripted(start_site, "24 11 33 22 66")
    friend = CrapsPlayer(site).sit()
    roll_together([friend], 1)
    page = visit(site, "t/t")
    felt = Felt(page).open("Sit down")
    felt.rolls = felt.rolls_listed()
    assert felt.rolls == 1
    for _ in range(4):
        felt.tap("field")
        felt.roll(friend)
    felt.leave()
    page.expect("three-point-molly", "#systems")
    page.click("What if")
    assert page.element("#log").get_property("value") == "2 2\n6 6"


def test_the_coach_leaves_the_players_other_bets_alone(start_site, visit):
    page = visit(scripted(start_site, "24 35"), "#practise/name=mine&text=pass+10")
    felt = Felt(page).settled()
    page.expect("mine: pass line $10", "#hint")
    felt.tap("hard 4")
    page.click("Follow")
    felt.shows("pass", "your $10")
    felt.shows("hard 4", "your $5")
    felt.roll()
    page.expect("your bets are right", "#hint")
    felt.shortcut("Take down: hard 4")
    felt.has("$490")
    assert "coach" not in felt.label("hard 4")
