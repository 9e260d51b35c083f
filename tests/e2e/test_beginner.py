"""The manual's two plans, and its plain craps program, print what the exercises ask for."""

import re
import subprocess
from decimal import Decimal

import pytest
from harness import CASES, PATIENCE, SOURCE

PROGRAM = (SOURCE / "docs/craps.c").read_text()
REPORT = (CASES / "craps-ten-rounds.out").read_text()


@pytest.mark.parametrize("rounds, ending", [
    (10, "7 win(s), 3 loss(es)\n"),
    (100000, "70000 win(s), 30000 loss(es)\n"),
])
def test_it_prints_the_report(tmp_path, rounds, ending):
    """Its rand() is replaced by one that gives the same ten rounds again and again."""
    faces = (CASES / "craps-ten-rounds.dice").read_text().split()
    (tmp_path / "craps.c").write_text(PROGRAM.replace("100000", str(rounds)) + f"""
        int rand(void) {{
            static int faces[] = {{{",".join(faces)}}}, next;
            return faces[next++ % {len(faces)}] - 1;
        }}""")
    subprocess.run(["cc", "-std=c11", "-Wall", "-Wextra", "-Werror", "craps.c", "-o", "craps"],
                   cwd=tmp_path, check=True, timeout=PATIENCE)
    printed = subprocess.check_output([tmp_path / "craps"], text=True, timeout=PATIENCE)
    assert printed == REPORT.removesuffix("7 win(s), 3 loss(es)\n") + ending


def test_it_is_short_and_has_every_line_of_the_plan_in_order():
    plan = (SOURCE / "docs/pseudocode.md").read_text().split("## Craps")[1].split("###")[0]
    assert re.findall(r"/\* (\d+) \*/", PROGRAM) == re.findall(r"^ +(\d+)  ", plan, re.M) != []
    assert PROGRAM.count("\n") < 80


PLAN = dict(re.findall(r"^ +(\d+)  +(.*)", (SOURCE / "docs/pseudocode.md").read_text().split(
    "## The duel")[1], re.M))


def follow_the_plan(replies, faces):
    """Does as the duel's plan says, line by line. All that it prints comes from the plan's text."""
    out, replies, faces = [], iter(replies), iter(faces)
    players = [{"player": f"Player {number}"} for number in (1, 2)]

    def text(line, **values):
        return re.search(r'"(.*?)"', PLAN[str(line)])[1].format(**values)

    def end_of(line):
        out.extend([""] * PLAN[str(line)].count("an empty line"))

    def show(line, **values):
        out.append(text(line, **values))
        end_of(line)

    def tell(player, line, **values):
        out.append(f"{player['player']}: {text(line, **player, **values)}")

    def ask(player, line, **values):
        tell(player, line, **values)
        out[-1] += f" {(reply := next(replies))}"
        return reply

    def get_amount(player, line, **values):
        while True:
            reply = ask(player, line, **values)
            if not re.fullmatch(r"-?\d+(\.\d\d)?", reply):
                tell(player, 5)
            elif Decimal(reply) < 0:
                tell(player, 7)
            else:
                return Decimal(reply) + Decimal("0.00")

    def for_each(line, step):
        for player in players:
            step(player)
        end_of(line)

    def wager(player, word):
        while (amount := get_amount(player, 11, word=word)) > player["balance"] - player["wagered"]:
            tell(player, 13)
        player["wagered"] += amount

    def roll(player):
        tell(player, 17, die=(die := next(faces)))
        player["total"] += die

    def play_round(number):
        show(20, round=number)
        for_each(21, lambda player: tell(player, 21))
        for_each(22, lambda player: player.update(wagered=0, total=0))
        for word in re.findall(r'"(.*?)"', PLAN["23"]):
            for_each(24, lambda player: wager(player, word))
            for_each(25, roll)
        for_each(26, lambda player: tell(player, 26))
        loser, winner = sorted(players, key=lambda player: player["total"])
        if loser["total"] == winner["total"]:
            return show(28)
        loser["balance"] -= loser["wagered"]
        winner["balance"] += loser["wagered"]
        show(33, winner=winner["player"], prize=loser["wagered"])

    def check_money():
        return next((text(36, **player) for player in players if player["balance"] == 0), None)

    def leaves(player):
        while (reply := ask(player, 39)) not in ("Y", "N"):
            tell(player, 41)
        return reply == "N"

    show(44)
    for_each(48, lambda player: player.update(balance=get_amount(player, 46)))
    number, reason = 0, check_money()
    while not reason:
        play_round(number := number + 1)
        if not (reason := check_money()):
            reasons = [text(42, **player) for player in players if leaves(player)]
            reason = reasons[0] if reasons else None
            end_of(43)
    show(56, reason=reason)
    for_each(57, lambda player: tell(player, 57))
    return "".join(f"{line}\n" for line in out)


@pytest.mark.parametrize("name, faces", [("duel-left", "35614235"), ("duel-broke", "6126")])
def test_the_duels_plan_gives_the_transcripts(name, faces):
    replies = (CASES / f"{name}.in").read_text().split()
    assert follow_the_plan(replies, map(int, faces)) == (CASES / f"{name}.out").read_text()


@pytest.mark.parametrize("replies", ["ten 10 5 1 x 1 0 2 maybe N N", "0 5", "0 0"])
def test_the_duels_plan_and_the_program_agree_on_other_replies(start_server, replies):
    server = start_server("--scripted-dice", "1,2,3,4")
    played = server.run("local", input=replies.replace(" ", "\n"))
    assert follow_the_plan(replies.split(), [1, 2, 3, 4]) == played.stdout
