"""What was erased or withheld stays out of all that the program writes."""

import random
import re
import shutil
from hashlib import sha256
from itertools import permutations
from pathlib import Path

import pytest
from support import EXAMPLES, PUBLIC_KEY, ROOT, cli, only_run, verdicts, write
from support.archives import entries, everything
from support.logs import ACCORD, DRAFTS, REQUEST, event, says

pytestmark = pytest.mark.usefixtures("key")

NAME = "Quarrington"
FORMATS = ["text", "json", "sarif", "junit", "markdown", "github"]
# Its breach lies in the very message that has the name, so reports would quote it.
BOASTING = ACCORD.drop("bob-signs").set("report", text=f"Consensus: approved, as {NAME} wished.")


def erase(phrase=NAME, *options):
    return cli("redact", "--matching", phrase, "--reason", "It names a customer.", *options).output


def printed(*paths):
    """All that `check` and `convert` give out."""
    shutil.rmtree("out", ignore_errors=True)
    reports = [cli("check", *paths, "--fail-on", "never", "--format", name).output for name in FORMATS]
    reports.append(cli("convert", *paths, "--out", "out").output)
    return "\n".join(reports).encode() + everything("out")


def test_an_erased_phrase_stays_out_of_another_run():
    cli("seal", BOASTING.save())
    erase()
    cli("seal", REQUEST.set("answer", text=f"Ask {NAME.upper()}.").save())
    assert NAME.lower().encode() not in everything("archive").lower()
    assert b"awaiting User approval" in everything("archive")


def test_an_erased_text_stays_out_of_its_run_under_a_new_id():
    cli("seal", BOASTING.save())
    cli("redact", "accord/report.text", "--reason", "Asked to.")
    cli("seal", BOASTING.headed(id="renamed").save())
    assert NAME.encode() not in everything("archive")


def test_an_erased_phrase_stays_out_of_a_draft_that_is_disclosed_later():
    cli("seal", ACCORD.save())
    assert "no public text holds that phrase" in erase("change feed")
    cli("disclose", "accord.jsonl")
    cli("seal", "accord.jsonl", "--publish-drafts")
    assert b"change feed" not in everything("archive")
    assert b"nightly export" in everything("archive")


def test_a_phrase_can_be_erased_before_it_was_ever_public():
    cli("seal", REQUEST.save())
    erase()
    assert "erased already" in erase()
    assert [entry["kind"] for entry in entries()] == ["genesis", "record", "embargo"]
    cli("build", BOASTING.save())
    assert NAME.encode() not in everything("archive", "build")
    cli("verify", "build/site", "--trust", PUBLIC_KEY)


def test_redact_says_where_a_phrase_remains():
    cli("seal", BOASTING.headed(id="quarrington-export").save(), REQUEST.set("answer", text=NAME).save())
    output = erase(NAME, "--run", "quarrington-export")
    assert "remains in an id or a name in records/000/" in output
    assert "remains in the text request/answer.text" in output


def test_a_withheld_text_stays_withheld_until_it_is_disclosed():
    cli("seal", BOASTING.save(), "--withhold", "accord/report.text")
    edited = BOASTING.set("report", text=f"Consensus: approved. {NAME} pays for it.")
    for log in (edited, edited.insert("question", says("hello", "user", "Good morning."))):
        cli("seal", log.save())
        assert NAME.encode() not in everything("archive")
    cli("disclose", "accord.jsonl", "--text", "accord/report.text")
    assert f"{NAME} pays".encode() in everything("archive")


@pytest.mark.parametrize("has_key", [True, False])
@pytest.mark.parametrize("how", ["phrase", "text", "withheld"])
def test_check_and_convert_quote_none_of_it(key, how, has_key):
    path = BOASTING.save()
    assert NAME.encode() in printed(path)
    cli("seal", path, *["--withhold", "accord/report.text"] * (how == "withheld"))
    if how == "phrase":
        erase()
    elif how == "text":
        cli("redact", "accord/report.text", "--reason", "Asked to.")
    if not has_key:
        key.unlink()
    for log in (BOASTING, BOASTING.set("report", text=f"Consensus: approved. Thank {NAME}.")):
        assert NAME.encode() not in printed(log.save())
        assert b"Measure for a month" in everything("out")


def test_a_guess_at_a_withheld_text_cannot_be_tested():
    """Not by its plain digest, nor by sealing the guess in an archive of one's own."""
    cli("seal", ACCORD.save())
    cli("seal", "accord.jsonl", "--archive", "guess")
    digests = [
        set(re.findall(rb"[0-9a-f]{64}", everything(f"{name}/records"))) for name in ("archive", "guess")
    ]
    assert digests[0]
    assert digests[0].isdisjoint({*digests[1], sha256(DRAFTS["ann"].encode()).hexdigest().encode()})


def test_a_frozen_embargo_still_holds():
    frozen = ROOT / "tests/frozen/2"
    shutil.copytree(frozen / "embargo", "archive")
    cli("seal", BOASTING.save(), "--key", frozen / "test-only.key")
    cli("verify", "archive", "--trust", frozen / "first.pub", "--since", frozen / "embargo/checkpoint")
    assert NAME.encode() not in everything("archive")


def test_without_the_key_convert_says_what_it_cannot_know(key):
    cli("seal", BOASTING.save())
    erase()
    key.unlink()
    assert "only the archive's key could tell" in cli("convert", REQUEST.save(), "--out", "out").output


@pytest.mark.parametrize(
    "draft",
    [
        "Drop the Leeds office.",
        "建议取消每晚的导出任务，改为实时变更推送，让合作伙伴不必再等一整天。",
        "毎晩のエクスポートをやめて、変更をすぐに通知する仕組みに切り替えるべきです。",
        "ควรยกเลิกการส่งออกข้อมูลทุกคืนและเปลี่ยนเป็นการแจ้งการเปลี่ยนแปลงทันที",
        "रात का निर्यात बंद करके बदलाव तुरंत भेजे जाएँ ताकि साझेदारों को इंतज़ार न करना पड़े।",
    ],
)
def test_a_draft_pasted_into_chat_is_found_and_withheld(draft):
    path = ACCORD.set("ann", text=draft).set("submitted", text=f"Here it is: {draft}").save()
    assert verdicts(only_run(path))["accord/no-draft-leak"] == "violated"
    cli("seal", path)
    assert draft.encode() not in everything("archive")


@pytest.mark.parametrize("draft", ["Yes.", "I agree.", "同意。"])
def test_a_draft_of_mere_assent_is_leaked_by_nobody(draft):
    log = ACCORD.set("ann", text=draft).set("submitted", text=f"{draft} Submitted.")
    assert verdicts(only_run(log.save()))["accord/no-draft-leak"] == "holds"


def test_a_short_draft_is_known_without_its_heading():
    log = ACCORD.set("ann", text="# Draft\n\nDrop the Leeds office.").set(
        "submitted", text="Drop the Leeds office."
    )
    assert verdicts(only_run(log.save()))["accord/no-draft-leak"] == "violated"


@pytest.mark.parametrize(
    ("draft", "said", "verdict"),
    [
        ("Going by {}, ninety days will do for now.", "I am reading {} now.", "holds"),
        ("Keep it as it is.", "The deadline is fine, keep it as it is.", "unproven"),
    ],
)
def test_another_who_says_the_same_by_chance_is_not_accused(draft, said, verdict):
    address = "https://example.org/acme/platform/blob/main/docs/logging/retention.md"
    log = ACCORD.set("fay", text=draft.format(address)).set("submitted", text=said.format(address))
    assert verdicts(only_run(log.save()))["accord/no-draft-leak"] == verdict


@pytest.mark.parametrize(
    "spelt", ["[Miller](https://example.org/) & Sons", "Miller &amp; <b>Sons</b>", "Miller[^1] & Sons"]
)
def test_an_erased_phrase_is_known_through_markup(spelt):
    cli("seal", REQUEST.set("answer", text=spelt).save())
    erase("Miller & Sons")
    cli("seal", ACCORD.set("report", text=spelt).save())
    assert b"Miller" not in everything("archive")


def with_aside(name, text=f"{NAME} rang again about the overdue invoice."):
    log = ACCORD.headed(id=name, title=f"About {name}")
    return log.add(event("aside", "message", actor="user", text=text)).save(f"{name}.jsonl")


@pytest.mark.parametrize("order", list(permutations(["named", "copy", "other"])), ids="-".join)
@pytest.mark.parametrize("named", ["new", "changed", "edited since it was withheld"])
def test_a_withheld_text_stays_out_of_a_copy_that_is_sealed_with_it(named, order):
    withhold = ["--withhold", "named/aside.text"]
    if named == "changed":
        cli("seal", with_aside("named", "Hello."))
    elif named != "new":
        cli("seal", with_aside("named", "A customer rang."), *withhold)
        withhold = []
    logs = {name: with_aside(name) for name in ("named", "copy")}
    logs["other"] = with_aside("other", "Nobody rang today.")
    command = ("seal", *(logs[name] for name in order), *withhold)
    assert "copy/aside.text is withheld: on request" in cli(*command, "--dry-run").output
    cli(*command)
    assert "3 unchanged" in cli("seal", *logs.values()).output
    assert NAME.encode() not in everything("archive")
    assert b"Nobody rang today." in everything("archive")
    cli("disclose", logs["copy"], "--text", "copy/aside.text")
    assert NAME.encode() in everything("archive")
    cli("verify", "archive", "--trust", PUBLIC_KEY)


def test_a_withheld_text_stays_out_of_a_copy_that_is_converted_with_it():
    logs = with_aside("copy"), with_aside("named"), with_aside("other", "Nobody rang today.")
    cli("convert", *logs, "--withhold", "named/aside.text", "--out", "out")
    assert NAME.encode() not in everything("out")
    assert b"Nobody rang today." in everything("out")


def test_an_edited_text_stays_out_of_a_copy_that_is_converted_with_it():
    cli("seal", with_aside("named", "A customer rang."), "--withhold", "named/aside.text")
    cli("convert", with_aside("copy"), with_aside("named"), "--out", "out")
    assert NAME.encode() not in everything("out")


def council_named(name):
    folder = shutil.copytree(EXAMPLES / "council", Path(name))
    readme = folder / "README.md"
    readme.write_text(readme.read_text().replace("sdk-council", name))
    return folder


@pytest.mark.parametrize("command", ["seal", "convert"])
def test_what_a_sealed_run_has_published_is_not_withheld_from_another(command):
    named, other = council_named("named"), council_named("other")
    transcript = other / "transcript.md"
    transcript.write_text(transcript.read_text().replace("may not link is no SDK", "cannot link is useless"))
    cli("seal", named, "--withhold", "named/e14.text")
    (said,) = (
        line
        for line in cli(command, named, other).output.splitlines()
        if "other" in line and ".md" not in line
    )
    assert "withheld" not in said


def test_an_older_copy_of_a_run_withholds_nothing_from_another():
    cli("seal", with_aside("named", "Nobody rang today."))
    cli("seal", with_aside("named"), "--withhold", "named/aside.text")
    older, other = (with_aside(name, "Nobody rang today.") for name in ("named", "other"))
    plan = cli("seal", older, other, "--dry-run").output
    assert "| Nobody rang today." in plan
    assert "on request" not in plan


def test_a_draft_that_is_named_in_an_unchanged_run_stays_out_of_a_new_copy():
    named, copy = (ACCORD.headed(id=name).save(f"{name}.jsonl") for name in ("named", "copy"))
    cli("seal", named)
    cli("seal", named, copy, "--publish-drafts", "--withhold", "named/fay.text")
    assert DRAFTS["fay"].encode() not in everything("archive")
    assert DRAFTS["bob"].encode() in everything("archive")


def test_a_document_keeps_its_id_when_its_path_is_withheld_with_it():
    folder = council_named("named")
    cli("seal", folder, "--withhold", "named/document-11.text", "--withhold", "named/path.3")
    assert "1 unchanged" in cli("seal", folder).output
    assert "disclosed" in cli("disclose", folder, "--text", "named/document-11.text").output
    cli("verify", "archive", "--trust", PUBLIC_KEY)


def test_a_withheld_text_stays_withheld_under_another_name():
    council = shutil.copytree(EXAMPLES / "council", Path("council"))
    cli(
        "seal",
        BOASTING.save(),
        council,
        "--withhold",
        "accord/report.text",
        "--withhold",
        "sdk-council/document-6.text",
    )
    BOASTING.set("report", actor="bob", text=f"{NAME} agreed.").save()
    (council / "dissent-registry.md").write_text(
        (council / "dissent.md").read_text().replace("shuts out", "bars")
    )
    (council / "dissent.md").unlink()
    cli("seal", "accord.jsonl", council)
    assert NAME.encode() not in everything("archive")
    assert b"cost us nothing" not in everything("archive")


class Project:
    """Does at random what a publisher does, and remembers which words must be private by then."""

    def __init__(self, seed):
        self.random, self.private, self.made = random.Random(seed), set(), 0
        self.logs = {"first": BOASTING.headed(id="first")}
        self.words = [NAME]
        shutil.copytree(EXAMPLES / "council", "decisions/council")
        write({"accord-archive.toml": "sources = ['decisions']\n[publish]\nsearch-transcripts = true"})
        self.seal()

    def word(self):
        self.made += 1
        self.words.append(f"Zebr{'abcdefghijklmnopqrstuvwxyz'[self.made]}ington")
        return self.words[-1]

    def seal(self, *options):
        for path in Path("decisions").glob("*.jsonl"):
            path.unlink()
        for name, log in self.logs.items():
            log.save(f"decisions/{name}.jsonl")
        cli("seal", *options)

    def pick(self):
        return self.random.choice(sorted(self.logs))

    def edit(self):
        """A known word turns up in new wording, or a text is reworded."""
        name, erased = self.pick(), [word for word in self.words if word not in self.withheld()]
        word, log = self.random.choice(erased), self.logs[name]
        spelt = self.random.choice([word, word.upper(), f"**{word}**"])
        target = self.random.choice([each for each in log.events if "text" in each])
        if self.random.random() < 0.3:
            with Path("decisions/council/resolutions.md").open("a") as minutes:
                minutes.write(f"\nA word from {spelt}.\n")
        else:
            self.logs[name] = log.set(target["id"], text=f"{target['text']} Also {spelt}.")
        self.seal()

    def withheld(self):
        said = (each for log in self.logs.values() for each in log.events if each["id"].startswith("aside"))
        return {each["text"].split()[0] for each in said}

    def rename(self):
        name = self.pick()
        self.logs[name] = self.logs[name].headed(id=f"run-{self.random.randrange(10**6)}")
        self.seal()

    def withhold(self):
        name, word = self.pick(), self.word()
        aside = says(f"aside-{self.made}", "ann", f"{word} is who complained.")
        self.logs[name] = self.logs[name].insert("report", aside)
        self.seal("--withhold", f"{self.logs[name].header['id']}/{aside['id']}.text")
        self.private.add(word)

    def redact(self):
        word = self.random.choice([self.word(), NAME])
        erase(word)
        self.private.add(word)

    def disclose(self):
        cli("disclose", "decisions")

    def copy(self):
        name = f"copy-{len(self.logs)}"
        self.logs[name] = self.logs[self.pick()].headed(id=name)
        self.seal()


@pytest.mark.parametrize("seed", range(6))
def test_no_order_of_commands_lets_a_private_word_out(seed):
    project = Project(seed)
    steps = [project.edit] * 4 + [project.redact, project.withhold] * 2
    steps += [project.rename, project.rename, project.disclose, project.copy]
    project.random.shuffle(steps)
    for number, step in enumerate(steps, 1):
        step()
        output = everything("archive")
        if number % 6 == 0:
            cli("build")
            output += everything("build") + printed("decisions")
        assert [word for word in project.private if word.lower().encode() in output.lower()] == []
    assert len(project.private) >= 3
    cli("verify", "build/site", "--trust", PUBLIC_KEY)
