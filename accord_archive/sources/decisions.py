"""Reads the options and the Decision Result in one text of a log, a journal or the recorder."""

from accord_archive.model.events import Event
from accord_archive.model.events.common import Option
from accord_archive.protocols.decide.events import Decision, Synthesis
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.forms.decide import result_facts
from accord_archive.readings.forms.decide.options import options_in, question_in
from accord_archive.readings.forms.decide.result import ShownResult, results_in
from accord_archive.readings.forms.decide.tying import TiedResult
from accord_archive.sources.page import Page


def options_of(text: str, answer: Decision | None = None) -> list[Option]:
    """Returns the options that `text` plainly lists. The evaluator's `answer` can show that it lists more."""
    names = [*(each.option for each in answer.assessments), answer.winner] if answer else []
    named = [[name] for name in dict.fromkeys(names) if name]
    return [each.option for each in options_in(Blocks("text", text).whole, named)]


def question_of(text: str) -> str | None:
    question = question_in(Blocks("text", text).whole)
    return question.plain[:200] if question else None


def result_in(text: str) -> str | None:
    """Returns the text from the Decision Result's title on or, if it has none, from its Outcome line."""
    whole = Blocks("text", text).whole
    found = results_in(whole)
    if title := next((title for title, _ in found if title), None):
        return whole.raw[title.span.start :]
    rest = whole.between(found[0][1].span.start, whole.end) if found else None
    return rest.raw if rest and ShownResult(rest).outcome else None


def result_events(page: Page, options: list[Option], synthesis: Synthesis | None = None) -> list[Event]:
    """Returns the result that `page` shows, and then its doubts. `synthesis` is the evaluator's last one."""
    if not page.blocks.whole.lines:
        return []
    tied = TiedResult(ShownResult(page.blocks.whole), options)
    if not options and synthesis and synthesis.decision:
        given = {synthesis.decision.winner, *(each.option for each in synthesis.decision.assessments)}
        tied.winner = tied.winner if tied.winner in given else None  # any other name may be a label
    shown, *doubts = result_facts(tied)
    if tied.result.outcome == "decided" and not tied.states_its_outcome:
        shown.fields["decision"]["outcome"] = None  # otherwise a rule would report a missing winner
    names_are_known = tied.states_its_outcome and all(tied.known(each.names) for each in tied.unread)
    # Beside a synthesis, the rules need only the result's outcome and the options that it names.
    facts = [shown] if synthesis and synthesis.decision and names_are_known else [shown, *doubts]
    return page.events("decide", facts)
