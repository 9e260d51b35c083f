"""The laboratory's comparisons and the craps report in a browser, held to the terminal's."""

import json
import re

import pytest
from browser import DESKTOP
from harness import SOURCE

TAB, ENTER = "\ue004", "\ue007"
pytestmark = pytest.mark.browser
every_browser = pytest.mark.every_browser


@pytest.fixture
def lab(site, visit):
    page = visit(site, "#lab/compare")
    page.type("#trials", 500)
    return page


def write(page, *texts):
    """Puts these in the two editors, and removes the second if there is only one."""
    for number, text in enumerate(texts, 1):
        page.type(f".editor:nth-child({number}) textarea", text)
    if len(texts) == 1:
        page.run("document.querySelector('.editor:nth-child(2) .quiet:last-child')?.click()")


def choose(page, selector, value):
    page.run("""const chooser = document.querySelector(arguments[0]);
        chooser.value = arguments[1];
        for (const type of ['input', 'change']) {
          chooser.dispatchEvent(new Event(type, { bubbles: true }));
        }""", selector, value)


def unfold(page, selector):
    page.run("document.querySelector(arguments[0]).firstChild.click()", selector)


def texts(page, selector):
    return page.run("return [...document.querySelectorAll(arguments[0])]"
                    ".map((each) => each.value ?? each.innerText)", selector)


def lines(page, selector):
    """The words of each. Browsers differ in where innerText has spaces."""
    return page.run("""
        const words = (node) => node.data ?? [...node.childNodes].map(words).join(' ');
        return [...document.querySelectorAll(arguments[0])].map(words)
          .map((text) => text.trim().split(/\\s+/).join(' '))""", selector)


def figures(page):
    """The report's tables: by row and then by column, a figure and any margin."""
    head, *rows = page.run("""return [...report.querySelectorAll('tr')].map((row) =>
        [...row.children].map((cell) => cell.textContent.replace('±', ' ±')))""")
    return {name: dict(zip(head[1:], cells)) for name, *cells in rows}


def answers_of(site, *arguments, **options):
    result = site.run("strategy", *arguments, "--json", **options)
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def dollars(cents):
    return f"${cents / 100:,.2f}"


def money(cents):
    return dollars(cents).removesuffix(".00")


def in_view(page, selector):
    return page.run("""const node = document.querySelector(arguments[0]);
        const { x, y, width, height } = node.getBoundingClientRect();
        return node.contains(document.elementFromPoint(x + width / 2, y + height / 2))""", selector)


def fits_the_width(page):
    return page.run("return document.documentElement.scrollWidth <= innerWidth")


@every_browser
def test_it_opens_on_a_trip_whose_systems_open_in_the_editor(site, visit):
    page = visit(site)
    page.click("The laboratory")
    for name, value in dict(bankroll=60, minimum=10, hours="0.5", goal=40).items():
        page.type(f"#{name}", value)
    assert page.sees("#form > .fields input, #run")
    page.expect("to win $40, enter $100", "#question")
    page.click("Plan my trip")
    page.expect("Goal", "#error")
    page.type("#goal", 100)
    page.reload()
    page.expect("Leave with $100, which is $40 up.", "#question")
    page.click("Plan my trip")
    page.expect("Your best chance of $100")
    assert in_view(page, ".facts") and fits_the_width(page)
    ways = [json.loads(line) for line in site.run(
        "trip", "--bankroll", 60, "--table-min", 10, "--hours", 0.5, "--goal", 100, "--json"
    ).stdout.splitlines()]
    assert lines(page, ".facts > :nth-child(-n + 2)") == [
        fact for way in ways if not way["never_bets"] for fact in (
            f"{way['leaves_with_goal']:.1%} leave with $100", f"{way['ruined']:.1%} go broke")]
    assert lines(page, ".bets li") == ways[0]["card"] + ways[1]["card"]
    assert lines(page, ".bets tbody tr") == [
        " ".join(map(money, [row["wealth"], row["bet"], *row["odds"]]))
        for way in ways for row in way.get("card_rows", [])] != []
    assert "Stop as soon as you have $100." in page.text(".bets")
    assert "under the 60.0% that no system can beat" in page.text("#report")
    assert "Every system loses on average" in page.text("#report")
    assert "table with 3-4-5x odds" in page.text("#report")

    between = [(cents, part) for cents, part in ways[1]["distribution"] if 1000 <= cents < 10000]
    total = sum(part for _, part in between)
    typical = next(cents for cents, _ in between
                   if sum(part for each, part in between if each <= cents) >= total / 2)
    assert (f"On the other {total:.1%} of trips you leave with some money, but less than $100: "
            f"typically {money(typical)}.") in page.text("#report")

    page.click("Open it")
    page.until(lambda: texts(page, ".editor textarea") == [ways[0]["text"]], "its text")
    page.click("Compare")
    page.expect("Worked out exactly")
    assert [*figures(page)["Leaves with the goal"].values()] == [
        f"{ways[0]['leaves_with_goal']:.2%}"]
    page.run("history.back()")  # WebKit's own Back skips what no real press opened
    page.expect("Your best chance of $100")

    page.click("How to play")
    page.expect("Plan a trip", "#about")
    page.click("Close")

    page.type("#goal", "")
    page.type("#hours", "2\n")
    page.expect("$60 is too little to count on 2 hours at this table. To last on 19 trips in 20")
    assert "leave ahead" in page.text(".facts") and page.text(".plot .key")


def test_a_trips_system_can_be_practised(site, visit):
    page = visit(site, "#lab/trip/bankroll=60&minimum=10&hours=0.2&goal=100")
    page.expect("Start with $", ".bets")
    first = re.search(r"Start with (\$\d+)", page.text(".bets"))[1]
    page.click("Practise it")
    page.expect(first, "#hint")
    assert "$60" in page.text()


@every_browser
def test_a_comparison_is_the_terminals_and_its_link_gives_it_again(site, visit, lab):
    lab.click("Add a strategy")
    lab.click("iron-cross")
    lab.type("#bankroll", "400")
    lab.type("#maximum", "$50")
    unfold(lab, "#house")
    choose(lab, "#pays", "2,3")
    lab.click("Crapless")
    lab.click("Compare")
    lab.expect("500 evenings of 200 rolls from $400, on the same dice")
    lab.expect("The table has a $50 maximum, a field that pays 2 to 1 on 2 and 3 to 1 on 12 and "
               "crapless rules.")
    assert in_view(lab, ".verdict h2") and fits_the_width(lab)
    seed = lab.text("#report").split("from seed ")[1].split(".")[0]
    flags = ["--seed", seed, "--bankroll", 400, "--table-max", 50, "--field", "2,3", "--crapless"]
    answers = answers_of(site, "pass-line", "martingale", "iron-cross", "--trials", 500,
                         "--rank-by", "mean", *flags)
    shown = figures(lab)
    assert lines(lab, ".ranking li > :nth-child(2)") == [each["name"] for each in answers]
    for each in answers:
        name = each["name"]
        assert shown["Wagered in an evening"][name] == dollars(int(each["wagered"] + 0.5))
        assert shown["Ends in ruin"][name].startswith(f"{each['ruined']:.2%} ± ")
        margin = float(shown["Mean result"][name].split("± $")[1])
        assert margin == pytest.approx(1.96 * each["mean_error"] / 100, rel=0.005)
    bars = [bar.split()[-1] for bar in lines(lab, ".bars li:has(.bar)")]
    assert bars == [f"{count / 500:.1%}" for each in answers
                    for count in reversed(each["histogram"]["counts"]) if count]
    assert "-$" not in "".join(lines(lab, ".bars, .plot"))
    assert lines(lab, ".bars .start") == ["You started with $400"] * 3

    unfold(lab, "#report details")
    for _ in range(3):
        lab.click("Another evening")
    lab.expect("Roll 1 of ")
    for _ in range(2):
        lab.click("Next")
    lab.expect("Roll 3 of ")
    third = answers_of(site, answers[0]["name"], "--trial", 4, *flags)[2]
    assert lab.dice("step") == list(map(str, third["dice"]))
    assert f"You have {money(third['wealth'])}" in lab.text(".step")

    lab.run("report.scrollIntoView()")
    lab.offers("Copy the link").click()
    friend = visit(site, lab.paste().removeprefix(lab.home))
    friend.expect(f"from seed {seed}")
    assert figures(friend) == shown


@every_browser
def test_the_links_of_release_1_1_give_what_they_gave(site, visit):
    for case in json.loads((SOURCE / "tests/cases/release-1.1/laboratory-links.json").read_text()):
        page = visit(site, case["link"])
        page.expect("Side by side")
        shown = figures(page)
        results = shown.get("Mean result") or shown["Result"]
        assert {name: cell.split()[0] for name, cell in results.items()} == case["results"]


def test_a_page_of_release_1_1_that_opens_the_laboratory_becomes_todays(site, visit):
    page = visit(site)
    page.element("#name")
    page.run("""window.isOld = true;
      history.replaceState({}, '', '#lab');
      import(document.baseURI + 'lab/lab.js').then(({ showLab }) =>
        showLab(new AbortController().signal, ''));""")
    page.expect("Plan a trip")
    assert not page.run("return window.isOld")


def test_the_verdict_knows_a_winner_a_tie_the_noise_and_one_that_never_bets(lab):
    lab.type("#seed", 1)
    write(lab, "any-seven 10", "pass 10")
    lab.click("Compare")
    lab.expect("martingale has the best mean result", ".verdict h2")
    assert "No system wins in the long run." in lab.text(".verdict")

    write(lab, "pass 10", "pass $10.00")
    lab.click("Compare")
    lab.expect("A tie", ".verdict h2")
    assert lines(lab, ".ranking b") == ["=1", "=1"]

    write(lab, "pass 10", "don't pass 10")
    lab.click("Compare")
    lab.expect("Too close to call", ".verdict h2")

    write(lab, "pass 10", "pass 100")
    lab.type("#minimum", "15\n")
    lab.expect("never bets")
    choose(lab, ".ranked-by select", "ruined")
    lab.until(lambda: "%" in lab.text(".ranking"), "ranking by ruin")
    first, second = lines(lab, ".ranking li")
    assert first.startswith("1 martingale") and second == "– pass-line never bets"


def test_a_lucky_sample_is_not_called_a_win(site, lab):
    seed = next(seed for seed in range(20) if answers_of(
        site, "pass-line", "--trials", 3, "--seed", seed)[0]["mean"] > 100000)
    write(lab, "pass 10")
    lab.type("#trials", 3)
    lab.type("#seed", f"{seed}\n")
    lab.expect("up on these dice, but that is luck. No system wins in the long run.")


def test_a_goal_is_judged_by_leaving_with_it(site, lab):
    write(lab, (SOURCE / "strategies/three-point-molly.craps").read_text().strip())
    for name, value in dict(bankroll=500, goal=700, lasts=400, seed=1).items():
        lab.type(f"#{name}", value)
    lab.click("Compare")
    lab.expect("stopping at a goal of $700")
    answer, = answers_of(site, "three-point-molly", "--bankroll", 500, "--goal", 700,
                         "--rolls", 400, "--seed", 1, "--trials", 500)
    assert answer["leaves_with_goal"] < answer["reached"] - 0.2
    assert f"leaves with the goal on {answer['leaves_with_goal']:.1%}" in lab.text(".verdict")
    assert [row for row in figures(lab) if "goal" in row][0] == "Leaves with the goal"


@every_browser
def test_an_exact_answer(lab):
    write(lab, "pass cash")
    lab.type("#bankroll", 300)
    lab.type("#goal", 600)
    lab.click("Exact")
    lab.click("Compare")
    lab.expect("Worked out exactly")
    assert figures(lab)["Leaves with the goal"] == {"pass-line": f"{244 / 495:.2%}"}
    assert "±" not in lab.text("#report")
    assert lines(lab, ".bars li") == [
        "$600 or more 49.3%", "$300 to $600 none", "You started with $300", "$50 to $300 none",
        "Under $50 50.7%"]


def test_an_evening_is_counted_in_shooters(site, lab):
    write(lab, "pass 10")
    choose(lab, "#unit", "shooters")
    lab.type("#seed", "1\n")
    lab.expect("Please fill in Length.", "#error")
    lab.type("#lasts", "3\n")
    lab.expect("500 evenings of 3 shooters")
    answer, = answers_of(site, "pass-line", "--shooters", 3, "--seed", 1, "--trials", 500)
    assert figures(lab)["Wagered in an evening"]["pass-line"] == dollars(answer["wagered"])


def test_an_evening_in_hours_has_a_fan_with_axes_and_a_key(site, lab):
    write(lab, "pass 25")
    choose(lab, "#unit", "hours")
    unfold(lab, "#house")
    for name, value in dict(bankroll=100, lasts="2,5", pace=80, seed=1).items():
        lab.type(f"#{name}", value)
    lab.click("Compare")
    lab.expect("500 evenings of 2.5 hours (80 rolls an hour)")
    fan = site.connect().do(type="strategy", strategies=[dict(name="it", text="pass 25")], fan=True,
                            bankroll=10000, rolls=200, trials=500, seed="1")["strategies"][0]["fan"]
    assert lines(lab, ".across span") == ["0", "0.5", "1", "1.5", "2", "2.5"]
    assert lines(lab, ".key li") == [
        "9 in 10 evenings", "The middle half", "The median", "Bankroll, $100"]
    low, *_, high = (100 * int(tick[1:]) for tick in lines(lab, ".up span"))
    drawn = lab.run("return report.querySelector('path.outer').getAttribute('d')")[1:].split()
    assert low == 0 and [high * (1 - float(y) / 1000) for y in drawn[1::2]] == pytest.approx(
        fan["percentiles"]["95"] + fan["percentiles"]["5"][::-1], abs=high / 1000)

    lab.type("#goal", "50\n")
    lab.expect("Goal", ".verdict .notice")
    assert '"' not in lab.text(".verdict .notice") and "Side by side" not in lab.text("#report")


def test_warnings_come_once_each_with_how_often(site, lab):
    write(lab, "pass 10\nplace 6 for 12\nfield 10\nwhen hard 4 wins: quit")
    lab.type("#bankroll", 100)
    lab.type("#seed", "1\n")
    lab.expect("Warnings")
    answer, = answers_of(site, "-", "--bankroll", 100, "--seed", 1, "--trials", 500,
                         input=texts(lab, ".editor textarea")[0])
    most = max(each["trials"] for each in answer["warnings"] if each["reason"] == "no_cash")
    assert lines(lab, "#report .warning") == [
        f"Lines 1, 2 and 3: the money ran short for this, in up to {most / 500:.1%} of evenings.",
        "when hard 4 wins: quit Line 4: never did anything: its condition never held."]


def test_a_sweep_of_one_name_and_of_two(site, lab):
    lab.type("#seed", 1)
    unfold(lab, "#sweep")
    choose(lab, "#vary", "stake")
    lab.type("#from", "$5")
    lab.type("#to", "5\n")
    lab.expect("To must be above From.", "#error")
    lab.type("#to", 25)
    lab.type("#step", "0.01\n")
    lab.expect("2,001 values, and the chart has room for 100", "#error")
    lab.type("#step", "10\n")
    lab.expect("Mean result, by stake")
    flags = ["--seed", 1, "--trials", 500, "--vary", "stake=5,15,25"]

    def result(answer):
        change = answer["mean"] - answer["bankroll"]
        return pytest.approx(change / 100, abs=0.0051)

    def number(cell):
        return float(cell.replace("$", "").replace(",", ""))

    shown = figures(lab)
    for each in answers_of(site, "pass-line", "martingale", *flags):
        assert number(shown[str(each["varied"]["stake"])][each["name"]]) == result(each)
    assert sorted(lines(lab, ".key li")) == ["martingale", "pass-line"]

    lab.click("Remove")
    choose(lab, "#vary2", "bankroll")
    lab.type("#from2", 200)
    lab.type("#to2", "1,000\n")
    lab.expect("bankroll $1,000", ".key")
    lab.reload()
    lab.expect("bankroll $1,000", ".key")
    shown = figures(lab)
    for each in answers_of(site, "martingale", *flags, "--vary", "bankroll=200..1000:200"):
        cell = shown[str(each["varied"]["stake"])][f"bankroll {money(each['bankroll'])}"]
        assert number(cell) == result(each)
    assert fits_the_width(lab)


@every_browser
def test_a_pasted_log_is_stepped_through_to_its_end(lab):
    lab.click("My rolls")
    lab.type("#log", "a,b,total\n1,1,2\n1,2,3\n3,4,7")
    lab.click("Compare")
    lab.expect("martingale does best on your rolls")
    assert figures(lab)["Result"] == {"pass-line": "-$10.00", "martingale": "+$10.00"}
    lab.expect("You bet $10 on pass.", ".step")
    assert lines(lab, ".step")[0] == "You bet $10 on pass. 2. Craps. Pass loses $10. You have $990."
    assert "log=a" in lab.driver.current_url

    lab.type("#log", "3 4 " * 6000)
    lab.click("Compare")
    lab.expect("A tie between pass-line and martingale")
    assert set(figures(lab)["Result"].values()) == {"+$60,000.00"}
    assert lab.driver.current_url.endswith("#lab/compare") and not lab.offers("Copy the link")
    lab.reload()
    lab.until(lambda: texts(lab, "#log") == ["3 4 " * 6000], "log")

    write(lab, "pass 10")
    lab.type("#log", "3 4 " * 49999 + "6 6")
    lab.click("Compare")
    lab.expect("Roll 1 of over ")
    lab.click("End")
    lab.expect("12. Craps.", ".step")
    assert lab.text(".place") == "Roll 50,000 of 50,000"
    assert "You have $500,980." in lab.text(".step") and "the last roll" in lab.text(".step")
    lab.type(".viewer input", 20000)
    lab.expect("You have $201,000.", ".step")


def test_a_logs_complaints_name_remedies_that_the_page_has(lab):
    write(lab, "field 10")
    lab.click("My rolls")
    lab.click("Compare")
    lab.expect("Please fill in Your rolls.", "#error")
    lab.type("#log", "3 4\n9 9 x")
    lab.click("Compare")
    lab.expect("Your rolls: line 2", "#error")
    lab.type("#log", "4\n3\n6\n2")
    lab.click("Compare")
    lab.expect("if they are totals, tick “Totals only”")
    lab.click("Totals only")
    lab.click("Compare")
    lab.expect("Roll 1 of 4")
    assert figures(lab)["Result"] == {"pass-line": "+$30.00"}
    lab.click("Totals only")
    lab.type("#log", "1 2 5 6\n2 2 1 1")
    lab.type("#columns", "1, 2\n")
    lab.expect("Roll 1 of 2")
    assert figures(lab)["Result"] == {"pass-line": "+$20.00"}


def test_a_refusal_names_the_field_and_its_limit_and_leaves_no_old_answer(lab):
    usual = dict(bankroll="$1,000", lasts="", trials=500, seed="", maximum="", minimum="", chip="")
    lab.click("Compare")
    lab.expect("Side by side")
    lab.type("#bankroll", 5)
    lab.expect("You have changed the question", "#report")
    for name, typed, complaint in [
            ("bankroll", " ", "Please fill in Bankroll."),
            ("bankroll", "lots", "Bankroll: That is not an amount"),
            ("lasts", "0", "Length must be a whole number from 1 to 1,000,000."),
            ("lasts", "1e30", "1,000,000."),
            ("trials", "0", "Evenings must be a whole number from 1 to 1,000,000,000."),
            ("seed", "9" * 30, "Seed "),
            ("maximum", "0", "Table maximum must be from $0.01 to $10,000,000.00."),
            ("chip", "0", "Smallest chip must be from $0.01")]:
        lab.run("house.open = true")
        lab.type(f"#{name}", typed)
        lab.run("house.open = false")
        lab.click("Compare")
        lab.expect(complaint, "#error")
        assert '"' not in lab.text("#error") and not lab.text("#report")
        assert lab.run("return document.activeElement.id") == name
        assert in_view(lab, "#error") and in_view(lab, f"#{name}")
        lab.type(f"#{name}", usual[name])
        assert not lab.text("#error")

    write(lab, "pass 10\nseen is the list 1\nappend the last roll to seen")
    lab.click("Exact")
    lab.click("Compare")
    lab.expect("Choose “Sampled” instead", "#error")


def test_a_long_run_shows_progress_and_can_be_cancelled(lab):
    lab.click("Compare")
    lab.expect("Side by side")
    lab.type("#trials", "1e9\n")
    lab.until(lambda: lab.element("#progress").is_displayed(), "progress")
    assert in_view(lab, "#progress")
    lab.click("Cancel")
    assert not lab.text("#report") and not lab.offers("Cancel")
    lab.type("#trials", "10\n")
    lab.expect("10 evenings")
    assert not lab.text("#error")


def test_the_craps_report_names_its_limit_and_leaves_no_old_answer(site, visit):
    page = visit(site, "#craps")
    page.expect("Analysis")
    for typed, complaint in [("0", "Rounds must be a whole number from 1 to 1,000,000,000,000."),
                             ("1e99", "Rounds is over the limit of 1,000,000,000,000."),
                             (" ", "Please fill in Rounds.")]:
        page.type("#rounds", f"{typed}\n")
        page.expect(complaint, "#error")
        assert not page.text("#report")
    page.type("#rounds", "1\n")
    page.expect("Analysis")
    assert lines(page, ".figures p")[:2] in (["1 win", "0 losses"], ["0 wins", "1 loss"])
    page.type("#rounds", "1e12\n")
    page.click("Cancel")
    assert not page.text("#report")


def test_with_storage_blocked_the_laboratory_says_so_and_works(site, visit):
    page = visit(site, "#lab/compare", first="""Object.defineProperty(window, 'localStorage', {
        get() { throw new DOMException('No', 'SecurityError'); } })""")
    page.type("#trials", "10\n")
    page.expect("Side by side")
    assert "a reload would lose it" in page.text("#unkept")
    page.click("Save")
    page.expect("This browser would not save it")


def test_every_ready_strategy_is_offered(lab):
    lab.click("Add a strategy")
    offered = lines(lab, "#shelves b")[1:]
    assert set(offered) == {path.stem for path in SOURCE.glob("strategies/*.craps")}


@every_browser
def test_a_mistake_is_marked_on_its_wrapped_line_as_it_is_typed(lab):
    lab.type(".editor textarea", f"pass 10 # {'and so on ' * 20}\nplase 6 for $12")
    lab.expect("Line 2: ", ".editor .remarks")
    assert "plase" in lab.text(".editor .remarks") and "plase" in lab.text(".lines .mistake")
    assert lab.run("""const text = document.querySelector('.editor textarea');
        return text.scrollWidth <= text.clientWidth &&
          text.scrollHeight <= text.clientHeight + 1""")
    lab.click("Compare")
    lab.expect("pass-line, line 2: ", "#error")
    assert in_view(lab, ".editor textarea")
    lab.type(".editor textarea", "pass 10")
    lab.until(lambda: not lab.text(".editor .remarks"), "end of the complaint")


@every_browser
def test_the_editor_reads_back_completes_and_mends(site, lab):
    lab.emulate(DESKTOP)
    text = "place 6/8 $18\n1st hit: press it a unit"
    write(lab, text)
    read_back = site.run("strategy", "-", "--explain", input=text).stdout
    words = read_back.replace("#", " ").split()
    lab.until(lambda: lines(lab, ".read-back")[0].split() == ["Understood", "as", *words], "words")
    assert lab.run("""const [text, words] = ['.paper', '.read-back'].map((selector) =>
        document.querySelector(selector).getBoundingClientRect());
        return words.left >= text.right && words.top < text.bottom""")

    lab.type(".editor textarea", "")
    lab.press("pass 10 with dou")
    lab.until(lambda: lab.offers("double"), "completion")
    assert not lab.text(".editor .remarks")
    lab.press(TAB)
    lab.until(lambda: lab.offers("odds"), "completion").click()
    assert texts(lab, ".editor textarea") == ["pass 10 with double odds "]

    lab.press(f"{ENTER}plase 6 for 12{ENTER}feild 5")
    lab.until(lambda: len(lines(lab, ".lines .mistake")) == 2, "both mistakes")
    lab.click("Write “place 6 for 12”")
    lab.until(lambda: len(lines(lab, ".lines .mistake")) == 1, "one mistake")
    assert texts(lab, ".editor textarea") == ["pass 10 with double odds \nplace 6 for 12\nfeild 5"]


def test_every_line_of_the_help_works_alone_and_beside_another_bet(site, lab):
    lab.emulate(DESKTOP)
    peer = site.connect()
    lab.click("Add a line")
    wants = lines(lab, "#wants b")
    assert {"A press", "A regression", "A progression", "A hedge", "A stop"} < set(
        lines(lab, "#wants h3"))
    lab.click("Close")
    for want in wants:
        for before in "", "field 5\nhard 8 for 1":
            lab.type(".editor textarea", before)
            lab.click("Add a line")
            lab.click(want)
            text = texts(lab, ".editor textarea")[0]
            assert text.startswith(before) and len(text) > len(before) + 10
            report = peer.do(type="strategy", strategies=[dict(name=want, text=text)], trials=200,
                             seed="1")
            assert [each for each in report["strategies"][0]["warnings"]
                    if each["reason"] != "no_cash"] == [], text
    assert lab.run("const { value, selectionStart, selectionEnd } = document.activeElement;"
                   "return value.slice(selectionStart, selectionEnd)") == "100"


@every_browser
def test_what_is_typed_survives_a_reload_and_a_link_and_systems_have_names(site, visit, lab):
    write(lab, "field 7", "hard 6 for 1")
    lab.type(".editor input", "Mine & yours")
    lab.click("Save")
    lab.type("#bankroll", "$250\n")
    lab.expect("Side by side")
    lab.type(".editor textarea", "field 8")
    lab.click("My rolls")
    lab.type("#log", "3 4")
    lab.reload()
    lab.until(lambda: texts(lab, ".editor textarea") == ["field 8", "hard 6 for 1"], "draft")
    assert texts(lab, "#bankroll") == ["$250"] and lab.offers("Save over")

    lab.click("Remove")
    lab.click("Undo")
    assert texts(lab, ".editor textarea") == ["field 8", "hard 6 for 1"]

    lab.open("#lab/name=theirs&text=pass+5&trials=10")
    lab.expect("10 evenings")
    lab.click("Add a strategy")
    lab.click("Mine & yours")
    assert texts(lab, ".editor textarea") == ["pass 5", "field 7"]
    lab.click("Add a strategy")
    assert lines(lab, "#shelves .spread button:first-child") == [
        "Mine & yours field 7", "Mine & yours 2 field 8", "martingale hard 6 for 1"]
    lab.click("Delete")
    lab.reload()
    lab.click("Add a strategy")
    assert lines(lab, "#shelves .spread b") == ["Mine & yours 2", "martingale"]
    assert texts(lab, "#log") == ["3 4"]
