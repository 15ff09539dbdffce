"""What the pages say in the place of an erased text."""

from pathlib import Path

from support import EXAMPLES, PUBLIC_KEY, cli
from support.logs import COUNCIL, says


def telling(run, text):
    return COUNCIL.headed(id=run).add(says("told", "ann", text)).save()


def transcript(run):
    return Path(f"build/site/decisions/{run}/transcript/index.html").read_text()


def test_a_text_that_is_sealed_after_an_erasure_cites_no_reason_that_came_later(key):
    cli("seal", telling("first", "Ask Okapi Ltd."))
    cli("redact", "--matching", "Okapi Ltd", "--reason", "It names a customer.")
    cli("build", telling("second", "Okapi Ltd again."))
    assert "Erased by entry 2: It names a customer." in transcript("second")
    cli("redact", "second/dissent.text", "--reason", "Asked to.")
    cli(
        "build",
        COUNCIL.headed(id="second")
        .add(says("told", "ann", "Okapi Ltd again."), says("m", "ann", "Hi."))
        .save(),
    )
    assert "Erased by entry 2: It names a customer." in transcript("second")
    cli("verify", "build/site", "--trust", PUBLIC_KEY, "--pages", "--strict")


def test_of_two_reasons_a_later_text_cites_its_own(key):
    log = COUNCIL.add(says("one", "ann", "Ask Okapi Ltd."), says("two", "ann", "Zebedee is ill."))
    cli("seal", log.save())
    cli("redact", "--matching", "Okapi Ltd", "--reason", "It names a customer.")
    cli("redact", "--matching", "Zebedee", "--reason", "It is about health.")
    cli("build", log.add(says("three", "ann", "Okapi Ltd again.")).save(), telling("new", "Okapi Ltd too."))
    assert "Erased by entry 2: It names a customer." in transcript("new")
    assert "about health" not in transcript("new")
    assert transcript("council").count("Erased by entry 2: It names a customer.") == 2
    assert transcript("council").count("Erased by entry 3: It is about health.") == 1
    cli("verify", "build/site", "--trust", PUBLIC_KEY, "--pages", "--strict")


def test_an_erased_document_keeps_its_address_and_says_why(key):
    cli("build", EXAMPLES)
    pages = set(Path("build/site/decisions").rglob("index.html"))
    cli("redact", "--matching", "two partners", "--reason", "It names them.")
    cli("site")
    assert pages <= set(Path("build/site/decisions").rglob("index.html"))
    html = Path("build/site/decisions/sdk-council/source-document-6/index.html").read_text()
    assert ": It names them." in html
    assert "two partners" not in html.lower()
    cli("verify", "build/site", "--trust", PUBLIC_KEY, "--pages", "--strict")
