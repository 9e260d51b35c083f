"""The page against the servers that the terminal is tested with. The records cover each rule; these
cover what takes a connection, a clock or a reload."""

import pytest
import test_cheats as servers
from web_front import WebFront

pytestmark = pytest.mark.browser


def play(page):
    """Makes the usual moves until the game is over or stopped, and gives what the page says."""
    page.sit("Ada", "Play a friend")
    while page.until(lambda: page.asked or "cannot be trusted" in page.text(),
                     "question") in ("bring", "wager"):
        page.take_usual()
    return page.text()


@pytest.mark.parametrize("kind", [servers.SecondSeat, servers.Wordy, servers.DropsEveryMove])
def test_an_honest_server_passes(site, visit, kind):
    with kind() as server, WebFront(site, server.address) as front:
        assert "2 rolls verified" in play(visit(front))
    assert len({request["share"] for request in server.asked("reveal")}) == 2


@pytest.mark.parametrize("kind", [
    servers.RevealsEarly, servers.CallsShareLate, servers.FakesABriefOutage, servers.RefusesShare,
    servers.RollsBack, servers.ChangesLastEventAfterReconnect, servers.RerollsAfterReconnect])
def test_a_cheat_stops_the_game_and_is_named(site, visit, kind):
    with kind() as server, WebFront(site, server.address) as front:
        page = visit(front)
        assert kind.charge in play(page)
        page.until(lambda: server.asked("leave"), "leaving")
        assert page.offers("Download record")
    assert kind is not servers.RevealsEarly or not server.asked("reveal")


def test_a_share_that_may_have_been_lost_with_the_connection_proves_nothing(site, visit):
    class Server(servers.MockServer):
        clocks = {"reconnect_ms": 1}

        def take_shares(self):
            self.emit("prompt", ask="reveal", round=1, roll=1)
            self.wait_for("reveal")
            self.hang_up()
            self.emit("left", seat=self.seat, reason="timeout")
            self.settle(self.other, forfeit=True)
            self.emit("game_over", reason="timeout", seat=self.seat, balances=self.balances)
            self.wait_for("nothing")

    with Server() as server, WebFront(site, server.address) as front:
        said = play(visit(front))
    assert "Player 2 wins by $5.00" in said and "trusted" not in said
    assert "says that your share never reached it. A lost connection would explain that" in said


def test_a_reloaded_page_holds_the_server_to_what_it_saw(site, visit):
    with servers.OtherSecret() as server, WebFront(site, server.address) as front:
        page = visit(front).sit("Ada", "Play a friend")
        page.enter("bring", 100)
        page.enter("wager", 5)
        page.expect("got your share")
        page.reload()
        page.expect(server.charge)
        page.reload()
        page.expect("This game was stopped")
    assert len(server.asked("reveal")) == 1


def test_a_table_is_opened_at_the_ante_that_was_asked_for(site, visit):
    with WebFront(site, alter=lambda message: message.update(ante=5000)) as front:
        visit(front).sit("Ada", "Play the bot", "Bluff").expect("not the ones that you asked for")


def test_a_rematch_is_at_the_same_ante_for_the_second_seat_too(site, visit):
    peer = site.connect().join(table="t", rules=["bluff"], stay=True)
    peer.do(type="bring", cents=0)
    with WebFront(site) as front:
        page = visit(front, "t/t")
        page.expect("is waiting")
        page.sit("Ada").enter("bring", 5)
        page.click("Rematch")
        # A notice of the table may come before the rematch, and would show the page the new ante.
        front.alter = lambda message: message["type"] == "table" or message.update(ante=5000)
        peer.send(type="rematch")
        page.expect("not the ones that you asked for")


def test_a_key_that_is_asked_for_early_is_not_sent(site, visit):
    def ask_for_key(message):
        if message.get("ask") == "act":
            message.update(ask="show", roll=None)

    with WebFront(site, alter=ask_for_key) as front:
        page = visit(front).sit("Ada", "Play a friend", "Bluff")
        page.element("#link")
        other = visit(site, f"t/{page.table}")
        other.expect("Ada is waiting")
        for each in other.sit("Bob"), page:
            each.enter("bring", 100)
        page.expect("in round 1, a key was asked for")
        assert len(front.asked("reveal")) == 1 and not front.asked("show")
