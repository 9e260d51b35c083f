"""Real taps and keys spend only what was meant, and a button says what it spends."""

import secrets

import pytest
from bluff_players import chain
from test_page_returns import against_a_peer

pytestmark = pytest.mark.browser
ENTER = "\ue007"


def moves_of(peer, kind, seat=2):
    peer.do(type="ping")
    return [event for event in peer.events if event["type"] == kind and event["seat"] == seat]


def deal_and_bet(peer):
    """Pat, who acts first, bets on the first die of bluff."""
    key = chain(secrets.token_hex(32))
    peer.do(type="ante", round=1, commit=key[0])
    peer.expect(ask="reveal")
    peer.do(type="reveal", round=1, roll=1, share=key[1])
    peer.expect(ask="act")
    peer.do(type="act", round=1, roll=1, step=1, action="raise")


@pytest.mark.every_browser
@pytest.mark.parametrize("how", ["tap", "enter"])
def test_a_second_press_never_answers_the_next_question(site, visit, how):
    from selenium.webdriver import ActionChains

    def twice(label, then):
        if how == "tap":
            page.double_tap(label, gap=0.8)
        else:
            page.run("arguments[0].focus()", page.until(lambda: page.offers(label), label))
            page.pause()
            ActionChains(page.driver).send_keys(ENTER).pause(0.25).send_keys(ENTER).perform()
        page.await_question(then)
        page.pause()
        assert page.asked == then

    peer = site.connect().join(table="t", name="Pat")
    peer.do(type="bring", cents=5000)
    page = visit(site, "t/t")
    page.expect("Pat is waiting")
    twice("Sit down", "bring")
    assert not moves_of(peer, "brought")
    twice("Bring", "wager")
    assert not moves_of(peer, "wagered")
    for number, vote, then in (1, "Next round", "wager"), (2, "Stop here", "over"):
        for roll, word in (1, "first"), (2, "second"):
            page.expect(f"{word} die", "#controls")
            peer.do(type="wager", round=number, roll=roll, cents=0)
            page.enter("wager", 1)
        page.await_question("vote")
        peer.do(type="vote", round=number, **{"continue": True})
        twice(vote, then)
        assert len(moves_of(peer, "wagered")) == 2 * number


def test_bluffs_buttons_show_cost_and_key_and_a_double_fold_ends_nothing(site, visit):
    peer, page = against_a_peer(site, visit, "bluff")
    deal_and_bet(peer)
    page.await_question("act")
    labels = page.run("return [...controls.querySelectorAll('button')].map((b) => b.textContent)")
    assert labels == ["Fold F", "Call $2.00C", "Raise $4.00R"] and page.sees("#controls kbd")
    page.double_tap("Fold")
    page.await_question("vote")
    page.pause()
    assert not moves_of(peer, "voted") and page.offers("Next round $1.00 ante")


@pytest.mark.every_browser
@pytest.mark.parametrize("detour", ["help", "felt"])
def test_the_keys_work_wherever_the_focus_is_but_not_in_the_chat(site, visit, detour):
    peer, page = against_a_peer(site, visit, "bluff")
    deal_and_bet(peer)
    page.await_question("act")
    page.pause()
    page.element("#text").send_keys("f")
    if detour == "help":
        page.double_tap("How to play")
        page.until(lambda: page.offers("Close"), "help")
        page.press("f")
        page.click("Close")
    else:
        page.element("#felt").click()
    page.pause()
    page.press("r")
    assert peer.expect(type="acted", seat=2)["cents"] == 400
    page.expect("$45.00", ".near .balance")


def test_all_in_is_marked_and_never_filled_in(site, visit):
    peer, page = against_a_peer(site, visit)
    page.await_question("wager")
    page.pause()
    page.run("amount.focus()")
    page.press("51" + ENTER)
    page.expect("You have only $50.00", "#error")
    page.press("46")  # the refused amount is selected
    assert page.offers("Wager $46.00") and not page.text("#error")
    page.press(ENTER)
    peer.do(type="wager", round=1, roll=1, cents=0)
    page.expect("second die", "#controls")
    assert page.element("#amount").get_property("value") == ""
    page.click("All in")
    assert page.offers("Wager $4.00All in")


def test_nobody_is_asked_to_wager_against_one_who_has_left(site, visit):
    peer, page = against_a_peer(site, visit)
    page.await_question("wager")
    peer.do(type="leave")
    page.expect("Pat ended the game")
    assert page.text("#moves").count("You wager $0.00") == 2


def test_a_roll_that_is_held_up_says_so(site, visit):
    peer, page = against_a_peer(site, visit)
    peer.do(type="wager", round=1, roll=1, cents=0, commit="0" * 64)
    page.enter("wager", 1)
    page.expect("Rolling…", "#controls")


@pytest.mark.every_browser
def test_the_link_that_is_copied_can_be_pasted(site, visit):
    page = visit(site).sit("Ada", "Play a friend")
    page.until(lambda: page.offers("Copy the link"), "invitation").click()
    page.expect("Copied")
    assert page.paste() == f"{page.home}t/{page.table}"


def test_a_bad_ante_is_named_with_its_limit(site, visit):
    page = visit(site)
    page.click("Bluff")
    page.type("#ante", "2,000,000")
    page.click("Play a friend")
    page.expect("Ante: That is over the limit of $1,000,000.00", "#error")
    page.press("5")
    assert page.element("#ante").get_property("value") == "5" and not page.text("#error")
