"""Craps in the client: orders to the dealer, the felt, the coach, the review and the record."""

import contextlib
import json
import os
import re
import socket
import subprocess
import threading

import pytest
from craps_players import CrapsPlayer, roll_together
from harness import BUILD, SOURCE, dice
from terminal import Terminal

ASKED = "Your bet, or Enter to roll:"


def scripted(start_server, rolls):
    return start_server("--scripted-dice", ",".join(rolls.replace(" ", "")))


def play(server, lines, *flags):
    """Returns what followed each line, by its place in the list, and all that was printed."""
    done = server.run("play", "--bankroll", 500, *flags, input="".join(f"{x}\n" for x in lines))
    assert done.returncode == 0, done.stderr
    return [part.partition("\n")[2] for part in done.stdout.split(ASKED)[1:]], done.stdout


def check(server, script, *flags):
    answers, whole = play(server, [line for line, *_ in script], *flags)
    for (line, *expected), answer in zip(script, answers):
        for text in expected:
            assert text in answer, (line, whole)
    assert len(answers) == len(script) + 1 and whole.isascii()
    return whole


def test_orders_are_set_refused_and_paid_with_their_working(start_server):
    check(scripted(start_server, "24 33 44 11 34"), [
        ("come 10", "A come bet needs a point. Try pass 10."),
        ("odds max", "Odds go behind a pass, come or don't bet"),
        ("pass 1", "The table minimum for pass is $5."),
        ("pass 5001", "The table maximum for pass is $5,000."),
        ("pass 501", "That takes $501 for pass, and you have $500."),
        ("press the 6", "You have no such bet up."),
        ("PASS $20", "You: pass $20."),
        ("pass 10 with double odds", "You: pass $10.", "Odds wait until their bet has a number."),
        ("", "Roll 1: 2 and 4. Six, came easy. The point is 6.", "pass: $10 is now on the 6",
         "Point 6. Cash $490, on the felt $10, result even. Bets: pass on 6 $10."),
        ("odds 51", "Your flat bet allows at most $50"),
        ("odds max", "You: odds pass on 6 $50."),
        ("$44 inside", "You: place 5 $10, place 6 $12, place 8 $12, place 9 $10."),
        ("press the 6", "You: place 6 $24."),
        ("undo", "You: place 6 $12."),
        ("place 8 for 10", "place 8: a win on $10 is rounded down. $12 is paid evenly."),
        ("hard 6 for 1", "You: hard 6 $1."),
        ("field 5 and hard 8 for 9999", "The table maximum for hard 8"),
        ("take down pass", "cannot come down"),
        ("when pass wins: field 5", "The dealer takes only bets for this roll."),
        ("xyzzy", "No bet"),
        ("", "Six, the hard way. The point is made", "place 6: $12 at 7 to 6 pays $14\n",
         "odds pass on 6: $50 at 6 to 5 pays $60", "hard 6: $1 at 9 to 1 pays $9",
         "This roll: +$93"),
        ("same", "You: pass $10, hard 6 $1"),
        ("bets working", "place 8 $10 (working)"),
        ("", "place 8: $10 at 7 to 6 pays $11, rounded down"),
        ("bets off", "place 5 $10 (off)"),
        ("buy 4 for 20", "You: buy 4 $20."),
        ("take everything down", "place 5 down", "buy 4 down"),
        ("field 10",), ("another 5 on the field", "You: field $15."),
        ("field 5", "You: field $5.", "field was $15, so $10 came back."),
        ("what does the 9 pay?", "/pays hard 6"),
        ("", "Two, aces. The point is still 8.", "field: $5 at 2 to 1 pays $10"),
        ("undo", "There is nothing to take back"),
        ("", "Seven out.", "pass on 8: $10 loses", "Coming out. Cash $604"),
        ("/pays place 6", "place 6 pays 7 to 6. It is made at any time. House edge: 1.52%."),
        ("pays odds", "odds pass pays 2 to 1 on 4 and 10"),
        ("/pays bingo", 'There is no bet called "bingo"'),
        ("bring $100", "You bring $100 more."),
        ("/felt", "You: Cash $704, on the felt $0, result +$104."),
    ])


def test_another_adds_only_to_its_own_bet(server):
    check(server, [
        ("pass 10, field 5, place 6 for 12",),
        ("pass 10 and another 5 on the field", "You: field $10.\n"),
        ("another 5 on the field, pass 20", "You: pass $20, field $15.\n"),
        ("place 6 for 12 # no more", "Your bets are like that already."),
        ("field 5, add 6 on the 6", "place 6 $18 (off), field $5.\n"),
        ("bet another 5 on the field", "You: field $10.\n"),
        ("add 5 to the field", "You: field $15.\n"),
    ])


def run_offered_command(server, review):
    """Returns the gain that the review's last lines give, and the one that it lists itself."""
    command = review.partition("To try any system on these dice:\n")[2]
    command = re.match(r"(  .*\n)+", command)[0].rstrip() + " --json"
    assert max(map(len, command.splitlines()[:-1])) < 80
    done = subprocess.run(command, shell=True, capture_output=True, text=True, env={
        **os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}", "DICE_SERVER": server.address})
    assert done.returncode == 0, (command, done.stderr)
    listed = re.search(r"^ +([-+])\$([\d,.]+)  iron-cross$", review, re.M)
    brought = float(re.search(r"--bankroll (\S+)", command)[1])
    return (json.loads(done.stdout.splitlines()[-1])["wealth"] / 100 - brought,
            float(listed[1] + listed[2].replace(",", "")))


@pytest.mark.parametrize("flags", [
    "", "--table-min 25 --field 3,3",
    "--chip 0.25 --table-max 40 --odds 2 --field 3,2,1,0,0,0,0,1,1,1,4 --working place,odds-come "
    "--off hard --hop 16,31 --fire 1,2,3,4,5,6 --small-tall-all 31,32,151 --commission-on-wins "
    "--crapless"])
def test_the_reviews_command_gives_the_reviews_figure(start_server, flags):
    server = scripted(start_server, "24 11 66 12 33 44 23 14 34")
    done = server.run("play", "--bankroll", 200, *flags.split(), input="field 25\n" + "\n" * 9)
    replayed, listed = run_offered_command(server, done.stdout)
    assert replayed == listed and "awk" not in done.stdout.partition("To try any")[2]
    for flag in re.findall(r"--[a-z-]+(?: [^- ]\S*)?", flags):
        assert flag.replace("place,odds-come", "odds-come,place") in done.stdout


def test_the_reviews_command_keeps_to_the_rolls_of_one_who_came_late_and_left_early(start_server):
    server = scripted(start_server, "24 11 33 22 66 44 11 12 34")
    ada = CrapsPlayer(server).sit()
    roll_together([ada], 1)
    bob = server.start("play", "--table", "t", "--bankroll", 300)
    bob.answer(ASKED, "field 5")
    for roll in range(2, 7):
        bob.answer(ASKED, "")
        roll_together([ada], roll)
    bob.answer(ASKED, "/quit")
    bob.finish()
    for roll in range(7, 10):
        roll_together([ada], roll)
    replayed, listed = run_offered_command(server, bob.out.text)
    assert replayed == listed and "n >= 4 && n <= 6" in bob.out.text


def test_only_rolls_with_a_bet_up_are_counted_as_doubtful(server):
    ada = server.start("play", "--table", "t", "--bankroll", 300)
    ada.out.expect(ASKED)
    friends = [CrapsPlayer(server).sit(shares=True), CrapsPlayer(server).sit()]
    for roll, line in (1, ""), (2, "field 5\n"):
        ada.answer("", line)
        for each in friends:
            each.ready(roll)
        friend = friends.pop(0)
        friend.expect(type="prompt", ask="commit", roll=roll)
        friend.commit(roll)
        friend.expect(type="prompt", ask="reveal", roll=roll)
        friend.do(type="leave")
        ada.out.expect("no roll")
        ada.out.expect(ASKED)
        friends = [CrapsPlayer(server).resume(each, shares=True) for each in friends]
    ada.answer("", "")
    ada.answer(ASKED, "/quit")
    ada.finish()
    assert "Void rolls: 1." in ada.out.text


def test_the_review_splits_the_result_into_edge_and_luck(start_server):
    server = scripted(start_server, "34 22 56 31")
    lines = ["pass 100", "", "any seven 12", "same", "", "big 6 for 36", "place 6 for 36", "", ""]
    whole = play(server, lines)[1]
    # Two pass bets, one any seven, and two rolls each of a big 6 and a place 6.
    cost = 2 * 100 * 7 / 495 + 12 / 6 + 2 * 1 + 2 * 36 / 216
    assert "Review of 4 rolls: +$188\n" in whole
    assert re.search(rf" -\${cost:.2f}  the house edge on these bets\n +\+\${188 + cost:.2f}  luck",
                     whole)
    assert "Your big 6 cost $2.00, at an edge of 9.09%. Try place 6" in whole
    assert "Your any-seven cost $2.00, at an edge of 16.67%. Try lay 4" in whole
    assert "Your pass cost $2.83" in whole and "Your place 6" not in whole
    game = dice("history").stdout.split()[0]
    record = server.run("history", game, "--json").stdout
    for gain, name in re.findall(r"^ +([-+]\$\d+|even)  (\S+-\S+)$", whole, re.M) or [("", "")]:
        replay = server.run("strategy", name, "--dice", "-", "--json", "--bankroll", 500,
                            "--table-min", 5, "--chip", 1, input=record).stdout
        wealth = json.loads(replay.splitlines()[-1])["wealth"]
        assert wealth - 50000 == 100 * int(gain.replace("$", "").replace("even", "0")), name
    assert whole[whole.index("Review of"):whole.index("To try any")] in server.run(
        "history", game).stdout

    closed = [("pass", 100)], [("pass", 100), ("any-seven", 12)], None, None
    rolls = [{"dice": [int(face) for face in pair]} for pair in "34 22 56 31".split()]
    closed = closed[:2] + ([("pass on 4", 100), ("big 6", 36), ("place 6", 36)],)
    for roll, bets in zip(rolls, closed):
        roll["bets"] = [{"bet": bet, "cents": 100 * dollars} for bet, dollars in bets]
    reply = server.connect().do(type="craps_review", bankroll=50000, rolls=rolls,
                                strategies=[{"name": "flat", "text": "pass 10"}])
    assert (reply["result"], reply["expected"]) == (18800, -round(100 * cost))
    assert [habit["text"] in whole for habit in reply["habits"]] == [True] * 3
    assert reply["systems"] == [{"name": "flat", "result": 2000}]


@pytest.mark.parametrize("name", ["hammerlock", "martingale", "iron-cross", "three-point-molly"])
def test_following_the_coach_is_playing_the_system(start_server, name):
    rolls = "11 24 44 55 33 61 21 14 26 36 52 66 13 22 45 43 56 15 42 64"
    server = scripted(start_server, rolls)
    whole = play(server, ["c", ""] * 20, "--coach", name, "--rival", name)[1]
    replay = server.run("strategy", name, "--dice", "-", "--json", "--bankroll", 500,
                        "--table-min", 5, "--table-max", 5000, "--chip", 1, input=rolls).stdout
    results = re.findall(r"^(?:Point|Coming).*result (\S+?)\.", whole, re.M)[-20:]
    assert [50000 + 100 * int(gain.replace("$", "").replace("even", "0")) for gain in results] == [
        json.loads(line)["wealth"] for line in replay.splitlines()]
    assert "You departed from the coach on 0 of 20 rolls." in whole
    assert f"{name} sits down as a rival." in whole


def test_the_coach_works_from_the_players_own_felt(start_server):
    server = scripted(start_server, "24 55")
    whole = check(server, [
        ("/coach pass 10 with double odds", "Coach: pass $10. Type c to do that."),
        ("pass 25",), ("", "Coach: odds pass on 6 $50."), ("c",), ("", "Coach: nothing to change."),
        ("/coach no-such-system", "no-such-system"),
    ])
    assert "You departed from the coach on 1 of 2 rolls." in whole
    check(scripted(start_server, "24"), [
        ("lay 4 for 40",), ("/coach pass-line", "Coach: pass $10. Type c"),
        ("take everything down",), ("c", "You: pass $10.\n")])
    peer = server.connect()
    asked = {"type": "coach", "text": "pass 10 with double odds", "bankroll": 50000}
    rolls = [{"dice": [2, 4], "bets": [{"bet": "pass", "cents": 2500}]}]
    assert peer.do(**asked, rolls=rolls) == {
        "type": "coach_report", "stopped": False, "departures": 1,
        "concerns": ["pass", *(f"odds pass on {point}" for point in (4, 5, 6, 8, 9, 10))],
        "bets": [{"bet": "pass on 6", "cents": 2500}, {"bet": "odds pass on 6", "cents": 5000}]}
    for bad in ({"rolls": [{"dice": [0, 1]}]}, {"rolls": [], "point": 7}, {"rolls": [3]},
                {"rolls": [], "text": "pas"}, {"rolls": [{"dice": [1, 1]}] * 10001}):
        assert peer.refusal(**asked | bad) in ("bad_request", "too_large")


def test_a_match_has_a_winner_and_a_record_that_verifies(server):
    done = server.run("play", "--shooters", 1, "--rival", "dont-pass", "--name", "Ada",
                      input="pass 10\nstart\nbring 5\npass 10\n" + "\n" * 300)
    assert done.returncode == 0 and "The match has not begun." in done.stdout
    assert "all start with $500" in done.stdout and "bring no more" in done.stdout
    assert re.search(r"match is over\. (You win|dont-pass wins|.* share the win)\.", done.stdout)
    listed = dice("history").stdout.split()
    assert listed[5] == "craps" and listed[6] != "unfinished"
    rolls = len(re.findall(r"^Roll \d+:", done.stdout, re.M))
    assert f" {rolls} rolls of craps, with 0 void rolls" in server.run("verify", listed[0]).stdout
    record = server.run("history", listed[0], "--json").stdout
    forged = re.sub(r'("type":"paid".*?"cash":)(\d+)', r"\g<1>1\2", record, 1)
    assert "was not paid by the rules" in dice("verify", "-", input=forged).stderr


def test_bets_outlive_a_killed_client_and_a_restart(start_server, restart, tmp_path):
    server = start_server("--db", tmp_path / "db", "--scripted-dice", "2,4,5,5,3,3")
    client = server.start("play", "--rules", "craps", "--table", "t")
    for question, line in ("Enter for $500:", "$200"), (ASKED, "pass 10"), (ASKED, ""):
        client.answer(question, line)
    client.out.expect("Point 6. Cash $190")
    client.kill()
    client = server.start("resume")
    client.out.expect("You: Cash $190, on the felt $10, result even. Bets: pass on 6 $10.")
    client.answer(ASKED, "")
    client.out.expect("Roll 2")
    client.out.expect(ASKED)
    restart(server)
    client.err.expect("Connected again.")
    client.answer(ASKED, "odds 10")
    client.out.expect("You: odds pass on 6 $10.")


def test_a_short_payment_is_caught(start_server):
    server = scripted(start_server, "34")
    listener = socket.create_server(("127.0.0.1", 0))

    def pump(source, sink):
        with contextlib.suppress(OSError):
            for line in source.makefile("rb"):
                sink.sendall(line.replace(b'"cash":51000', b'"cash":50900'))

    def relay():
        near, far = listener.accept()[0], socket.create_connection((server.host, server.port))
        threading.Thread(target=pump, args=(near, far), daemon=True).start()
        pump(far, near)

    threading.Thread(target=relay, daemon=True).start()
    done = dice("play", "--server", f"127.0.0.1:{listener.getsockname()[1]}", "--bankroll", 500,
                input="pass 10\n\n\n")
    assert done.returncode == 1 and "was not paid by the rules" in done.stderr


def test_flags_of_craps_are_checked_before_anything_opens():
    for flags, cause in [("--rules bluff --shooters 3", "--shooters is for --rules craps"),
                         ("--rival nobody", "nobody"), ("--table-min 9 --table-max 5", "--table-m"),
                         ("--bot --rules craps", "dice play"), ("--shooters 0", "--shooters")]:
        done = dice("play", *flags.split())
        assert done.returncode == 2 and cause in done.stderr, flags


def sit(server, *flags):
    player = Terminal([BUILD / "dice", "play", "--server", server.address, "--table", "t", *flags])
    player.answer("Enter for $500:", "")
    player.expect_end(ASKED)
    return player


def test_a_full_felt_fits_80_by_24_with_the_last_roll(start_server):
    server = scripted(start_server, "24 22 55 44")
    ada = sit(server, "--rules", "craps", "--name", "Ada")
    assert "New to craps? Type  pass 10" in ada.text and "$5 to $5,000 a bet" in ada.text
    ada.type("pass 10\r\r")
    ada.expect("6[ON]")
    ada.type("odds max\rcome 10\r\r")
    ada.expect("Roll 2")
    friends = [CrapsPlayer(server).sit(name=f"Friend {n}, who has a long name") for n in range(7)]
    for friend in friends:
        friend.bet(3, {"field": 5, "place 8": 12})
        friend.ready(3)
    ada.type("odds come 20\r$64 across\rbuy 4 for 20\rlay 9 for 30\rhard 4 for 1\rhorn 4\r"
             "dont come 10\rany craps 1\rhop 1 2 for 1\rc and e 2\rworld 5\rbig 6 for 5\rfie\t5\r")
    ada.expect("You: field $5.")
    ada.expect_end(ASKED)
    assert re.search(r"^Place +\$10 +\$10 +\$12 +\$12 +\$10 +\$10$", ada.text, re.M)
    assert re.search(r"\[\d+s?\]|\d+ s", ada.lines[-1])
    ada.type("\r")
    ada.expect("Roll 3")
    ada.wait_until(lambda: "ready" not in "".join(ada.lines[-8:]))
    ada.expect_end(ASKED)
    rail = max(n for n, line in enumerate(ada.lines) if "Last rolls: 6 4 10" in line)
    assert len(ada.lines) - rail <= 18 and all(len(line) < 80 for line in ada.lines[rail:])
    assert "This roll:" in "\n".join(ada.lines[-24:])
    assert "\n".join(ada.lines[rail:]).count("Friend") == 7


def test_two_terminals_share_the_dice_and_a_line_survives_the_roll(server):
    ada, bob = sit(server, "--rules", "craps", "--name", "Ada"), sit(server, "--name", "Bob")
    ada.expect("Bob sits down.")
    bob.type("field 5\r\r")
    ada.wait_until(lambda: re.search(r"^Bob +even ready field \$5$", ada.text, re.M))
    bob.type("place 6 fo")
    ada.type("\r")
    for player in ada, bob:
        player.expect("Roll 1: ")
    bob.type("r 12\r/say hello\r")
    ada.expect("Bob says: hello")
    bob.expect("You: place 6 $12")
    assert len({re.search(r"Roll 1: .*", player.text)[0] for player in (ada, bob)}) == 1
    bob.type("/quit\r")
    assert bob.finish() == 0 and "Rolls made without your share: 0." in bob.text
    assert "1 roll verified" in bob.text
    ada.expect("Bob ends the evening")


def test_every_order_in_the_manual_is_understood(start_server):
    page = (SOURCE / "docs/craps-table.md").read_text()
    rows = page.split("| you type |")[1].split("\n\n")[0].splitlines()[2:-3]
    orders = [order for row in rows for order in re.findall(r"`(.*?)`", row.split("|")[1])]
    answers = play(scripted(start_server, "24 22"), ["pass 10", "", "come 10", "", *orders])[0]
    assert len(orders) > 12
    assert [order for order, answer in zip(orders, answers[4:]) if "No bet" in answer] == []
