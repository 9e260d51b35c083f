"""A player at the page's craps table."""

import time


def scripted(start_site, faces, *flags):
    return start_site("--scripted-dice", ",".join(faces.replace(" ", "")), *flags)


class Felt:
    def __init__(self, page):
        self.page = page
        self.rolls = 0

    def open(self, how="Practise alone", name="Ada"):
        self.page.type("#name", name)
        self.page.click(how)
        return self.settled()

    def settled(self):
        self.page.element('#bets[aria-disabled="false"]')
        return self

    def press(self, selector):
        self.page.run("arguments[0].click()", self.page.element(selector))

    def tap(self, *spots):
        for spot in spots:
            self.press(f'[data-spot="{spot}"]')

    def double_tap(self, selector):
        """A quarter of a second apart by the events' own times, however busy the machine is."""
        self.page.pause()
        where, now = self.page.element(selector).rect, time.time()
        for at in (now - 0.25, now):
            for kind in ("mousePressed", "mouseReleased"):
                self.page.command("Input.dispatchMouseEvent", type=kind, button="left",
                                  clickCount=1, timestamp=at, x=where["x"] + 9, y=where["y"] + 9)

    def label(self, spot):
        return self.page.element(f'[data-spot="{spot}"] .unseen').get_attribute("textContent")

    def shows(self, spot, text):
        self.page.until(lambda: text in self.label(spot), f"{text!r} on {spot}")

    def has(self, cash):
        self.page.until(lambda: self.page.text("#cash b") == cash, f"cash of {cash}")

    def rolls_listed(self):
        return self.count("#roll-list li")

    def count(self, selector):
        return self.page.run("return document.querySelectorAll(arguments[0]).length", selector)

    def ready(self):
        """A press too soon after the last is taken for a double tap, so its time is given."""
        self.page.until(lambda: self.rolls_listed() == self.rolls, "roll")
        self.rolls += 1
        self.settled().page.run(
            "document.getElementById('roll').onclick({timeStamp: arguments[0]})", self.rolls * 1e9)

    def roll(self, *friends):
        self.ready()
        for friend in friends:
            friend.ready(self.rolls)
        self.page.until(lambda: self.rolls_listed() == self.rolls, "roll")
        self.settled()

    def shortcut(self, label):
        self.press("#bets")
        if ":" in label:
            self.press(f'dialog [aria-label="{label}"]')
            self.page.click("Close")
        else:
            self.page.click(label)

    def leave(self):
        self.page.click("Leave")
        self.press("#go")
