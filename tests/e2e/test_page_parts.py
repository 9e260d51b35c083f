"""The page's files, and its modules on their own in Chromium."""

import hashlib
import json

import pytest
from harness import CASES, SOURCE
from web_front import WebFront

WEB = SOURCE / "web"
FILES = [path for path in WEB.rglob("*.*") if path.suffix not in (".mk", ".ts")]


def call(page, module, body, *arguments):
    """Runs `body` with the module's exports as `m`."""
    return page.run(f"return import(document.baseURI + '{module}').then((m) => {{ {body} }})",
                    *arguments)


def test_every_file_is_served(site):
    for path in FILES:
        assert site.web.get(f"/{path.relative_to(WEB)}")[0] == 200, path


@pytest.mark.browser
def test_a_screen_is_fetched_when_it_opens(site, visit):
    def fetched():
        return " ".join(page.run("return performance.getEntries().map((each) => each.name)"))

    page = visit(site)
    page.expect("Public tables")
    assert "/lab/" not in fetched() and "/table." not in fetched()
    page.click("The laboratory")
    page.expect("Bankroll")
    assert "/lab/lab.css" in fetched() and "/table." not in fetched()


@pytest.mark.browser
def test_a_first_visit_to_a_table_transfers_under_60_kb(site, visit):
    peer = site.connect().join(table="t", name="Pat", rules=["bluff"])
    peer.do(type="bring", cents=5000)
    with WebFront(site) as front:
        page = visit(front, "t/t").sit("Ada")
        page.await_question("bring")
        first = front.bytes_served
        page.reload()
        page.await_question("bring")
        assert 20_000 < first < 60_000 and front.bytes_served - first < 3000


@pytest.mark.browser
def test_sha256_gives_the_standards_vectors_without_crypto_subtle(site, visit):
    page = visit(site)
    assert page.run("return [isSecureContext, 'subtle' in crypto]") == [False, False]
    two_blocks = "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq"
    vectors = {  # from FIPS 180-2, appendix B
        "abc": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
        two_blocks: "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1",
        "a" * 1_000_000: "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"}
    for text in ["é" * (length % 2) + "x" * length for length in range(200)]:
        vectors[text] = hashlib.sha256(text.encode()).hexdigest()
    hashes = call(page, "check/fair.js", "return arguments[0].map(m.hash)", list(vectors))
    assert hashes == list(vectors.values())


@pytest.mark.browser
def test_amounts_are_read_as_the_terminal_reads_them(site, visit):
    cases = [line.split("\t") for line in (CASES / "amounts.tsv").read_text().splitlines()[1:]]
    results = call(visit(site), "money.js", """return arguments[0].map(([typed]) => {
        try { return String(m.readAmount(typed)); } catch (error) { return error.message; } })""",
                   cases)
    for (typed, expected), result in zip(cases, results, strict=True):
        assert result == expected if expected.isdigit() else expected in result, typed


@pytest.mark.browser
def test_each_seat_and_a_watcher_judge_the_records_as_they_say(site, visit):
    page = visit(site)
    runner = (SOURCE / "tests/e2e/records.js").read_text().replace("export ", "")
    records = sorted((CASES / "records").glob("*.jsonl"))
    assert records
    for record in records:
        steps = json.dumps([json.loads(line) for line in record.read_text().splitlines()])
        faults = call(page, "check/witness.js",
                      runner + "return judge(m.Witness, JSON.parse(arguments[0]))", steps)
        assert not faults, record.name
