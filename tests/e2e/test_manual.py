"""Keeps the help, the man pages, the completion and the manual in step with the programs."""

import json
import os
import pty
import re
import shlex
import subprocess

import pytest
from harness import BUILD, PATIENCE, SOURCE, VALIDATORS, Stream, dice
from terminal import Terminal

PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("protocol/*.md")), *sorted(SOURCE.glob("docs/*.md"))]


@pytest.fixture(autouse=True)
def programs_on_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{BUILD}:{os.environ['PATH']}")


def run(*words, **options):
    result = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def read(path):
    return (SOURCE / path).read_text()


def commands():
    listing = run("dice", "--help").split("Commands:\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in listing.splitlines()]


def help_flags(*words):
    """Each flag, with the name of its value."""
    return set(re.findall(r"^  (--[a-z-]+) ([A-Z:=/]*) ", run(*words, "--help"), re.M))


def man_flags(text):
    return {(f"-{flag}", value) for flag, value in re.findall(r"^\.It Fl (\S+)(?: Ar (\S+))?", text, re.M)}


def man_sections(page):
    parts = re.split(r"^\.S[hs] (.*)\n", read(page), flags=re.M)
    return dict(zip(parts[1::2], parts[2::2]))


def test_man_pages_are_clean():
    pages = [page.name for page in SOURCE.glob("man/*.[0-9]")]
    assert "dice.6" in pages
    # From their own folder, where mandoc finds the pages that they refer to.
    assert run("mandoc", "-Tlint", *pages, cwd=SOURCE / "man") == ""


def test_the_man_page_has_every_command_with_its_flags():
    sections = man_sections("man/dice.6")
    documented = {title.split()[1]: text for title, text in sections.items() if title.startswith("dice ")}
    assert sorted(documented) == sorted(commands())
    for command, text in documented.items():
        shared = ["DESCRIPTION", *re.findall(r"^\.Sx ([A-Z ]*[A-Z])", text, re.M)]
        text += "".join(sections[title] for title in shared)
        if command in ("host", "chart"):  # one is its own server, and one needs none
            text = re.sub(r"^\.It Fl -(server|ca) .*", "", text, flags=re.M)
        assert man_flags(text) == help_flags("dice", command), f"man/dice.6, under dice {command}"


def test_the_servers_man_page_has_every_flag():
    assert man_flags(read("man/dice-server.6")) == help_flags("dice-server") != set()


def test_the_man_page_has_every_slash_command(server):
    listed = set()
    for rules, question in ("classic", "to the table?"), ("craps", "Enter for $500:"):
        terminal = Terminal([BUILD / "dice", "play", "--rules", rules, "--table", rules, "--server", server.address])
        terminal.answer(question, "/help")
        terminal.expect("/quit")
        listed |= set(re.findall(r"^/[a-z]+", terminal.text, re.M))
    assert sorted(re.findall(r"^\.It Ic (/[a-z]+)", read("man/dice.6"), re.M)) == sorted(listed) != []


def test_the_help_has_the_limits_that_a_table_starts_with(server):
    told = server.run("play", "--rules", "craps", input="500\n/house\n").stdout
    limits = re.search(r"(\S+) to (\S+) a bet.*Wins round down to (\S+)\.", told, re.S).groups()
    assert tuple(re.findall(r"default: (\S+) at a table", " ".join(run("dice", "play", "--help").split()))) == limits


def test_examples_use_only_commands_and_flags_that_exist():
    helps = [run("dice", command, "--help") for command in commands()] + [run("dice-server", "--help")]
    texts = helps + [page.read_text() for page in [*PAGES, *SOURCE.glob("man/*.[0-9]")]]
    examples = re.findall(r"^(?: +|\.Dl )(?:\$ )?(dice-server|dice [a-z]+)( [^|#\n]*)", "\n".join(texts), re.M)
    assert len(examples) > 30
    known = {program: dict(help_flags(*program.split())) for program in dict(examples)}
    for program, rest in examples:
        assert set(re.findall(r" (--[a-z-]+)", rest)) <= set(known[program]), program + rest


SHELLS = {
    "bash": (["bash", "--norc", "-i"], "source {}/bash/dice"),
    "zsh": (["zsh", "-f", "-i"], "bindkey -e; fpath=({}/zsh $fpath); autoload compinit; compinit -u -D"),
}


@pytest.fixture(params=SHELLS)
def complete(request, tmp_path):
    """Types a line and Tab at a real shell, and returns the words that the line then has."""
    words, setup = SHELLS[request.param]
    keyboard, terminal = pty.openpty()
    shell = subprocess.Popen(
        ["setsid", "--ctty", *words], stdin=terminal, stdout=terminal, stderr=terminal, cwd=tmp_path,
        env={**os.environ, "HOME": str(tmp_path), "TERM": "xterm", "PS1": "ready> "})
    os.close(terminal)
    with open(keyboard, "r+b", buffering=0) as file:
        screen = Stream(file)

        def enter(keys):
            screen.expect("ready> ")
            file.write(f"{keys}\n".encode())
            screen.expect("RESULT:")
            return screen.expect("\r\n").split("|")[:-1]

        def press_tab(line):
            return enter(f"{line}\t\x01show ")  # Ctrl-A goes to the start of the line

        enter(setup.format(shlex.quote(str(SOURCE / "packaging")))
              + "; show() { printf %s RES ULT:; printf '%s|' \"$@\"; echo; }; show")
        yield press_tab
        shell.kill()
        shell.wait(PATIENCE)


def test_completion(complete, server, tmp_path):
    (tmp_path / "my system.craps").touch()
    server.run("local", input="5\n0\n")
    game = dice("history").stdout.split()[0]
    for typed, wanted in [
        ("dice cr", "craps"),
        ("dice help ver", "verify"),
        ("dice --ta", "--table"),
        ("dice craps --rounds 5 --st", "--stats"),
        ("dice odds --commission", "--commission-on-wins"),
        ("dice craps --dice my", "my system.craps"),
        ("dice craps --dice=my", "--dice=my system.craps"),
        ("dice craps --seed my", "my"),
        ("dice verify my", "my system.craps"),
        ("dice watch my", "my"),
        ("dice strategy iron", "iron-cross"),
        ("dice strategy iron-cross --json my", "my system.craps"),
        (f"dice history {game[:4]}", game),
        ("dice-server --keep", "--keep-days"),
        ("dice-server --db my", "my system.craps"),
    ]:
        *before, last = complete(typed)
        assert (before, last.rstrip("=")) == (typed.split()[:-1], wanted)


def transcript(page):
    """The commands that a page shows after a $, and the output that it shows for them."""
    blocks = re.findall(r"^    \$ .*\n(?:\n*    .*\n)*", read(page), re.M)
    lines = [line[4:] for block in blocks for line in block.splitlines()]
    return ("".join(f"{line[2:]}\n" for line in lines if line.startswith("$ ")),
            "".join(f"{line}\n" for line in lines if not line.startswith("$ ")))


@pytest.mark.parametrize("page", ["docs/fair-dice.md", "docs/pseudocode.md"])
def test_a_pages_commands_print_what_it_shows(page, server, monkeypatch):
    monkeypatch.setenv("DICE_SERVER", server.address)
    script, shown = transcript(page)
    assert run("sh", "-c", script) == shown != ""


@pytest.mark.parametrize("page", ["docs/testing-a-system.md", "docs/bets.md"])
def test_a_pages_excerpts_are_of_what_is_printed(page, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.craps").write_text(read("docs/testing-a-system.md").split("```")[1].removeprefix("craps"))
    sessions = re.findall(r"```console\n\$ dice (.*?)\n(.*?)```", read(page), re.S)
    assert sessions
    for command, shown in sessions:
        pattern = ".*".join(map(re.escape, shown.split("...\n"))) + "\n?"
        assert re.fullmatch(pattern, server.run(*command.split()).stdout, re.S), command


def test_the_craps_lesson_is_a_real_round(start_server):
    page = read("docs/learning-craps.md")
    shown = "".join(re.findall(r"```text\n(.*?)```", page, re.S)).splitlines()
    server = start_server("--scripted-dice", "2,4,5,4,3,3")
    told = server.run("play", "--rules", "craps", input="500\npass 10\n\nodds 20\n\n\n").stdout
    assert [line for line in told.splitlines() if line in shown] == shown != []

    bets = re.findall(r"^\| `(.*?)` \|.*\| (\S+%) \|$", page, re.M)
    assert len(bets) > 5
    for order, edge in bets:
        bet = re.sub(r"( for)? \d+$", "", order)
        assert f"House edge: {edge}" in server.run("play", "--rules", "craps", input=f"500\n/pays {bet}\n").stdout, bet


def test_the_sha256sum_recipe_checks_a_real_game(server):
    server.run("local", input="5\n5\n" + "0\n0\n0\n0\ny\ny\n" * 5)
    events = server.connect().history(dice("history").stdout.split()[0])
    rolls = [event for event in events if event["type"] == "rolled" and all(event["shares"])]
    assert len(rolls) >= 10
    recipe = re.sub(r"^(secret|share.)=.*\n", "", transcript("docs/fair-dice.md")[0], flags=re.M)
    for roll in rolls:
        values = dict(zip(["secret", "share1", "share2"], [roll["secret"], *roll["shares"]]))
        lines = run("sh", "-c", recipe, env={**os.environ, **values}).splitlines()
        commits = [event["commit"] for event in events if "commit" in event
                   and (event["round"], event["roll"]) == (roll["round"], roll["roll"])]
        assert [line[:64] for line in lines[:3]] == commits
        assert [int(line) for line in lines[4:]] == roll["dice"]


def test_the_netcat_game_is_a_real_one():
    lines = re.findall(r"^    [<>] (.*)", read("protocol/README.md"), re.M)
    for message in map(json.loads, lines):
        VALIDATORS[message["type"]].validate(message)
    assert "The game is over" in run("dice", "verify", "-", input="\n".join(
        line for line in lines if '"seq"' in line))


def test_the_protocols_manual_has_every_message_and_field():
    rows = re.findall(r"^\|.*", read("protocol/README.md") + read("protocol/tables.md"), re.M)
    for name, definition in json.loads(read("protocol/schema/duel.json"))["$defs"].items():
        fields = definition.get("properties", {})
        if "type" in fields:
            kind = fields["type"]["const"]
            about = "".join(row for row in rows if f"`{kind}`" in row.split("|")[1] or kind == "welcome")
            assert about, name
            assert [field for field in fields.keys() - {"type", "id", "seq"} if f"`{field}`" not in about] == [], name


def test_the_protocols_manual_lists_every_request():
    requests = re.findall(r'^ROW\(\w+, +"(\w+)"', read("common/base/wire/request_table.h"), re.M)
    assert len(requests) > 15
    assert [name for name in requests if f"\n| `{name}` |" not in read("protocol/README.md")] == []


def test_the_pseudocode_names_real_functions():
    named = re.findall(r"\| `(\w+)` \| \[(\S+)\]", read("docs/pseudocode.md"))
    assert len(named) > 10
    for function, file in named:
        assert re.search(rf"^\w.* {function}\(", read(file), re.M), function
