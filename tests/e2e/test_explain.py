"""The read-back and the mistakes, as a player and an editor get them."""

import contextlib
import os
import pty
import subprocess

from harness import BUILD, PATIENCE

SYSTEM = """Don't pass $25, lay double odds
place 6/8 $18
1st hit: press it a unit
2nd hit: take both down
"""


def test_the_read_back_says_it_all_and_plays_alike(server, tmp_path):
    done = server.run("strategy", "-", "--explain", input=SYSTEM)
    assert [line.split("#")[0].strip() for line in done.stdout.splitlines()[:4]] == [
        "dont-pass $25 with 2x odds",
        "place 6 and 8 for $18 each",
        "on the first hit of place 6 or 8 this shooter: press it by $6",
        "on the second hit of place 6 or 8 this shooter: "
        "take down place 6 and 8 until the next shooter"]
    assert "whichever of place 6 and 8 won" in done.stdout and "count together" in done.stdout
    assert "odds dont-pass to win $50" in " ".join(done.stderr.split())

    def evening(text):
        return server.run("strategy", "-", "--seed=3", "--trial=1", "--csv", input=text).stdout

    assert evening(SYSTEM) == evening(done.stdout) != ""


def test_a_terminal_gets_the_read_back_and_advice_once_before_the_report(server, tmp_path):
    def shown(text):
        (tmp_path / "mine.craps").write_text(text)
        ours, theirs = pty.openpty()
        subprocess.run([BUILD / "dice", "strategy", "--server", server.address, "--trials", "10",
                        tmp_path / "mine.craps"], stdout=theirs, stderr=theirs, timeout=PATIENCE)
        os.close(theirs)
        screen = b""
        with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
            while more := terminal.read(4096):
                screen += more
        return screen.decode()

    screen = shown(SYSTEM)
    assert screen.count("this lays $50") == 1
    assert screen.index("mine is read as") < screen.index("this lays") < screen.index("evenings")
    assert "is read as" not in shown("Pass $10\n")


def test_every_sentence_gets_its_mistake(server):
    text = "feild 5\nif pass zzz:\n  pass 10\nend\nplace 7 10. hop 9\n"
    done = server.run("strategy", "-", input=text)
    places = [line.split(": ")[1] for line in done.stderr.splitlines() if line.startswith("dice:")]
    assert (done.returncode, places) == (1, ["-:1:1", "-:2:9", "-:5:7", "-:5:18"])


def test_an_editor_gets_it_all_in_one_request(server):
    peer = server.connect()
    reply = peer.ask(type="explain", text="Feild 5\nwhen pass lo # €\nplace five zzz",
                     line=2, column=13)
    assert [(mistake["line"], mistake.get("suggestion")) for mistake in reply["mistakes"]] == [
        (1, "field 5"), (2, None), (3, None)]
    assert {"column": 11, "text": "loses"} in reply["completions"] and "read_back" not in reply

    reply = peer.ask(type="explain", text="across $64", house={"crapless": True}, line=1, column=8)
    assert reply["says_more"] and "$12 each on place 6 and 8" in reply["read_back"]
    assert "all ten numbers" in reply["warnings"][0]["message"]
    assert reply["expected"] == ["an amount, such as $10"]
    assert "go together" in peer.ask(type="explain", text="", line=1)["message"]


def test_every_form_that_a_mistake_shows_can_be_read(server):
    peer = server.connect()
    topics = ("quit odds press collect regress parlay progression double down off rolls wait "
              "loses wins come point place")
    for topic in topics.split():
        [mistake] = peer.ask(type="explain", text=f"pass 10\nzzz {topic}")["mistakes"]
        assert mistake["examples"], topic
        for example in mistake["examples"]:
            assert peer.ask(type="explain", text=example["text"])["mistakes"] == [], example


def test_a_mistake_shows_each_example_once(server):
    done = server.run("strategy", "-", input="pass 10\nswitch sides\nswitch sides again\n")
    assert done.stderr.count("# Switch sides after") == 1
    assert "    side starts at 1\n" in done.stderr
    assert "--examples" in done.stderr


def test_every_line_of_every_example_does_something(server):
    examples = server.run("strategy", "--examples").stdout.strip().split("\n\n")
    assert len(examples) > 50
    for example in examples:
        done = server.run("strategy", "-", "--trials=200", "--seed=1", input=example)
        assert done.returncode == 0 and "never" not in done.stderr, example
    assert server.run("strategy", "--examples", "martingale").returncode == 2


def test_a_line_that_bet_is_not_said_to_have_placed_none(server):
    done = server.run("strategy", "-", "--trials=50", input="pass 10, odds come 2x\n")
    assert "the part at column 10 never placed a bet" in done.stderr


def test_a_line_is_warned_of_once(server):
    done = server.run("strategy", "-", "--trials=5", "--rolls=3",
                      input="pass 1\nwin goal $500, loss limit $600\n")
    assert done.stderr.count("never did anything") == 1


def test_the_read_back_of_an_amount_on_many_bets_can_be_read(server):
    peer = server.connect()
    text = "$22 inside\nquit when the amount on place is at least 500"
    read_back = peer.do(type="explain", text=text)["read_back"]
    assert "the amount on place bets" in read_back
    assert peer.do(type="explain", text=read_back)["read_back"] == read_back
