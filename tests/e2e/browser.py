"""A real browser, on the page. Every wait is for something to show.

It is Chromium, unless DICE_BROWSER is firefox or webkit: scripts/check-browsers runs the tests
marked every_browser in those. Such a test does without Page.command and `first`, which are
Chromium's, and its window may be wider than a phone.
"""

import itertools
import os
import shutil
import socket
import time

import pytest
from harness import PATIENCE
from web_port import WebPort

BROWSER = os.environ.get("DICE_BROWSER", "chromium")
# The shell is Chromium without its own windows, and takes little over half the time.
CHROMIUM = os.environ.get("DICE_CHROMIUM", "chromium-headless-shell")
PHONE, DESKTOP = (390, 740), (1280, 800)
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage",
         "--no-first-run", "--no-proxy-server", "--disable-extensions",
         "--disable-site-isolation-trials", "--renderer-process-limit=1",
         # It ends with the pipe. The driver can kill only the script that Debian starts it from.
         "--remote-debugging-pipe",
         # The address bar is itself made of pages, which cost more to load than ours.
         "--disable-features=HttpsUpgrades,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
         "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

# WebDriver's own clicks and keys cost ten times as much as these.
FIND = """
const find = (label) => [...document.querySelectorAll('button, a, label')].find((each) =>
  each.checkVisibility() && !each.disabled && each.textContent.trim().startsWith(label));
"""
CLICK = """
const control = find(arguments[0]);
if (!control) return false;
control.scrollIntoView({ block: 'nearest' });
const { x, y, width, height } = control.getBoundingClientRect();
if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2))) return false;
control.focus();
control.click();
return true;
"""
TYPE = """
// A dialog that was closed stays in the document until the next frame.
const field = [...document.querySelectorAll(arguments[0])].find((each) => each.checkVisibility());
if (!field) return false;
field.focus();
field.value = arguments[1];
return field.dispatchEvent(new Event('input'));
"""
SEES = """
const all = [...document.querySelectorAll(arguments[0])];
return all.length > 0 && !scrollX && !scrollY && all.every((each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  return [[left + 1, (top + bottom) / 2], [right - 1, (top + bottom) / 2],
    [(left + right) / 2, top + 1], [(left + right) / 2, bottom - 1]]
    .every(([x, y]) => each.contains(document.elementFromPoint(x, y)));
});
"""
# Only Chromium's driver has a log to ask for.
NOTE_COMPLAINTS = """
if (window.complaints) return;
window.complaints = [];
for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation']) {
  addEventListener(type, (event) => complaints.push(
    `${type}: ${event.message ?? event.reason?.message ?? event.violatedDirective}`));
}
"""


def start_chromium(*flags):
    programs = [shutil.which(name) for name in (CHROMIUM, "chromedriver")]
    if not os.environ.get("DICE_REQUIRE_ALL_TESTS"):
        pytest.importorskip("selenium")
        if not all(programs):
            pytest.skip(f"{CHROMIUM} and chromedriver are needed")
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.binary_location = programs[0]
    # Chromium will not start as root with its sandbox.
    for flag in [*FLAGS, *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return made_ready(webdriver.Chrome(service=Service(programs[1]), options=options))


def start_firefox():
    from selenium import webdriver
    from selenium.webdriver.firefox.service import Service

    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("dom.security.https_first", False)
    options.set_preference("network.manage-offline-status", False)
    # The driver turns off this delay after a failed connection, which users have.
    options.set_preference("network.websocket.delay-failed-reconnects", True)
    service = Service(shutil.which("geckodriver"), log_path=os.devnull)
    return made_ready(webdriver.Firefox(service=service, options=options))


def start_webkit():
    from selenium import webdriver

    return made_ready(webdriver.WebKitGTK(shutil.which("WebKitWebDriver")))


def start_browser():
    if BROWSER == "chromium":
        return start_chromium()
    # No flag keeps these two from the network, so there must be none.
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "use scripts/check-browsers"
    return {"firefox": start_firefox, "webkit": start_webkit}[BROWSER]()


def made_ready(driver):
    driver.set_script_timeout(PATIENCE)
    driver.spare_tabs = driver.window_handles
    return driver


class Page:
    """A tab. Each has a host name, and so storage, of its own, unless it is given another's.

    Such a name is not a secure origin, just as a computer on a home network is not.
    """

    numbers = itertools.count()

    def __init__(self, browser, port, path="", host=None, scheme="http", motion=False,
                 first=""):
        self.browser = browser
        self.host = host or f"device-{next(Page.numbers)}.test"
        self.home = f"{scheme}://{self.host}:{port}/"
        if not browser.spare_tabs:
            browser.switch_to.new_window("tab")
            browser.spare_tabs.append(browser.current_window_handle)
        self.handle, browser.shown = browser.spare_tabs.pop(), None
        self.emulate(PHONE, motion=motion)
        if BROWSER == "chromium":
            self.command("Emulation.setFocusEmulationEnabled", enabled=True)
            self.first = self.command("Page.addScriptToEvaluateOnNewDocument", source=first)
        self.open(path)

    @property
    def driver(self):
        if self.browser.shown != self.handle:
            self.browser.switch_to.window(self.handle)
            self.browser.shown = self.handle
        return self.browser

    def command(self, name, **parameters):
        return self.driver.execute_cdp_cmd(name, parameters)

    def emulate(self, size, dark=False, motion=False):
        if BROWSER != "chromium":
            self.driver.set_window_size(size[0], size[1] + 100)  # with its toolbars
            return
        self.command("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                     deviceScaleFactor=1, mobile=False)
        self.command("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-color-scheme", "value": "dark" if dark else "light"},
            {"name": "prefers-reduced-motion", "value": "no-preference" if motion else "reduce"}])

    def open(self, path):
        self.driver.get(self.home + path)
        self.note_complaints()

    def reload(self):
        self.driver.refresh()
        self.note_complaints()

    def note_complaints(self):
        if BROWSER != "chromium":
            self.run(NOTE_COMPLAINTS)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def text(self, selector="main"):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, f"no {what} in:\n{self.text('body')}"
            time.sleep(0.05)
        return result

    def expect(self, text, selector="main"):
        self.until(lambda: text in self.text(selector), repr(text))

    def element(self, selector):
        return self.until(
            lambda: self.run("return document.querySelector(arguments[0])", selector), selector)

    def offers(self, label):
        return self.run(FIND + "return find(arguments[0])", label)

    def click(self, label):
        self.until(lambda: self.run(FIND + CLICK, label), f"control {label!r}")

    def type(self, selector, text):
        """Replaces what the field holds. A last line end is the Enter key."""
        text = str(text)
        self.until(lambda: self.run(TYPE, selector, text.removesuffix("\n")), selector)
        if text.endswith("\n") and BROWSER == "chromium":
            self.command("Input.dispatchKeyEvent", type="keyDown", key="Enter", text="\r")
        elif text.endswith("\n"):
            self.press("\ue007")

    def press(self, keys):
        from selenium.webdriver import ActionChains

        ActionChains(self.driver).send_keys(keys).perform()

    def paste(self):
        """What Ctrl-V puts in an empty field."""
        from selenium.webdriver import ActionChains, Keys

        field = self.run("const field = document.body.appendChild(document.createElement('input'));"
                         "field.focus(); return field")
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL) \
            .perform()
        pasted = self.until(lambda: field.get_property("value"), "text on the clipboard")
        self.run("arguments[0].remove()", field)
        return pasted

    def close(self):
        """Gives what the page threw, and where it broke its own security policy."""
        complaints = self.run("return window.complaints ?? []")
        self.driver.get("about:blank")
        self.browser.spare_tabs.append(self.handle)
        if BROWSER != "chromium":
            return complaints
        self.command("Page.removeScriptToEvaluateOnNewDocument", **self.first)
        return [each for each in self.driver.get_log("browser") if each["source"] != "network"]

    # Playing

    @property
    def table(self):
        return self.until(lambda: self.driver.current_url.partition("/t/")[2], "table")

    @property
    def asked(self):
        return self.run("return document.getElementById('controls')?.dataset.ask")

    def await_question(self, *asks):
        return self.until(lambda: (ask := self.asked) in asks and ask, f"question of {asks}")

    def sit(self, name, how="Sit down", rules=None):
        self.type("#name", name)
        if rules:
            self.click(rules)
        self.click(how)
        return self

    def enter(self, ask, amount):
        self.await_question(ask)
        self.type("#amount", amount)
        self.take_usual()

    def pause(self):
        """Until what has just appeared takes real presses. Those of `click` are not real."""
        self.until(lambda: not self.run("return document.querySelector('.fresh')"), "pause")

    def double_tap(self, label, gap=0.25):
        """Twice on one spot, whatever has come to be there."""
        from selenium.webdriver import ActionChains

        control = self.until(lambda: self.offers(label), f"control {label!r}")
        self.pause()
        ActionChains(self.driver, duration=0).click(control).pause(gap).click().perform()

    def sees(self, selector):
        """Whether all of it is on the screen, with no scrolling and with nothing over it."""
        return self.run(SEES, selector)

    def dice(self, side):
        return self.run("return [...document.querySelectorAll(arguments[0])]"
                        ".map((die) => die.dataset.face)", f".{side} .die")

    def stop_after_a_round(self):
        """Takes what is offered, which under the bluff rules is to call."""
        while self.await_question("bring", "wager", "act", "vote") != "vote":
            self.take_usual()
        self.click("Stop here")
        self.await_question("over")

    def take_usual(self):
        self.run("document.querySelector('#controls:not([data-ask=vote]) .primary')?.click()")


@pytest.fixture(scope="session")
def browser():
    driver = start_browser()
    yield driver
    driver.quit()


@pytest.fixture
def start_site(start_server):
    def start(*flags):
        # A port on loopback answers to a name only if a proxy may stand before it.
        server = start_server("--web", "127.0.0.1:0", "--trusted-proxy", "127.0.0.2", *flags)
        server.web = WebPort(server)
        return server

    return start


@pytest.fixture
def site(start_site):
    return start_site()


@pytest.fixture
def visit(browser):
    pages = []

    def open_page(server, path="", **options):
        pages.append(Page(browser, server.web.parts.port, path, **options))
        return pages[-1]

    yield open_page
    assert not [complaint for page in pages for complaint in page.close()]
