"""Each assessment is the one that the result gives, and none is left out."""

from collections.abc import Iterator

from accord_archive.protocols.decide.events import Assessment, Result
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.decide.options import names
from accord_archive.readings.examination import Examination
from accord_archive.readings.terms import Terms
from accord_archive.readings.vocabulary import is_english

DISPOSITIONS = Terms(
    "disposition",
    {
        "selected": "selected$",
        "viable": "viable$",
        "rejected": "rejected$",
        "insufficient_information": "insufficient_info",
    },
)
CONFIDENCES = Terms("confidence", {"high": "high$", "medium": "medium$", "low": "low$"})


def _own_places(examination: Examination, option: str, cited: list[Span]) -> Iterator[Span]:
    """The cited lines; but of a table with a column for each option, only that option's cells."""
    for line in dict.fromkeys(span.line for span in cited):
        columns = list(zip(line.header.cells, line.cells, strict=False))[1:] if line.header else []
        yield next((cell for title, cell in columns if names(examination, title, option)), line.span)


def _nearest(examination: Examination, option: str, places: list[Span]) -> str | None:
    """The disposition that follows the option's name with no word between."""
    mentions = (
        (place, each) for place in places for each in examination.options.find(place) if each.id == option
    )
    for place, mention in mentions:
        rest = place.after(mention.span)
        for term, disposition in DISPOSITIONS.stated(rest)[:1]:
            if not rest.before(term).words:
                return disposition
    return None


def _check(examination: Examination, result: Result, assessment: Assessment, cited: list[Span]) -> None:
    option, first = assessment.option, cited[0].line
    places = list(_own_places(examination, option, cited))
    titles = [line.span for span in cited for line in (span.line.heading, span.line.header) if line]
    if not any(names(examination, span, option) for span in (*places, *titles)):
        examination.refuse_unnamed(result, cited[0], option)
    shown = DISPOSITIONS.within(places)
    if assessment.disposition and shown and assessment.disposition not in shown:
        examination.refuse_differing(result, option, assessment.disposition, cited[0], shown[0])
    elif assessment.disposition and (nearest := _nearest(examination, option, places)) not in (
        None,
        assessment.disposition,
    ):
        examination.refuse_differing(result, option, assessment.disposition, cited[0], nearest)
    whole = [first.section if first.kind == "heading" else first.whole_block, *places]
    for terms, given in ((DISPOSITIONS, assessment.disposition), (CONFIDENCES, assessment.confidence)):
        if given:
            written = given in terms.within(places) or any(names(examination, span, given) for span in places)
            examination.interpret(result, unless=written)
        elif (
            terms.within(whole)
            or terms.name in whole[0].text.lower()
            or not is_english(first.span.document.whole)
        ):
            examination.could_be("result", cited[0], f"{terms.name} for {option}")


def _is_unread(examination: Examination, line: Line, assessed: set[str], read: list[Line]) -> bool:
    if any(line is each.header or (line is each.group and line.kind == "code") for each in read):
        return any(each.id not in assessed for each in examination.options.find(line.whole_block))
    if examination.is_read(line.span):
        return False
    graded = DISPOSITIONS.find(line.span) and CONFIDENCES.find(line.span)
    start = line.cells[0] if line.cells else line.content
    leading = (each.id for each in examination.options.find(start)[:1] if not start.before(each.span).words)
    leads_another = not assessed.issuperset(leading) and (
        line.is_entry or line.kind != "text" or line.block is line
    )
    return leads_another or bool(graded and all(each.block is not line.block for each in read))


def examine(examination: Examination, result: Result, part: Span) -> None:
    assessments, read, firsts = result.decision.assessments, list[Line](), set[Span]()
    for number, assessment in enumerate(assessments):
        if cited := examination.spans(result, f"decision.assessments.{number}"):
            _check(examination, result, assessment, cited)
            read += [span.line for span in cited]
            firsts.add(cited[0])
        else:
            examination.refuse(result, f"the assessment of {assessment.option} has no citation")
    assessed = {each.option for each in assessments}
    if max(len(assessed), len(firsts)) < len(assessments):
        examination.refuse(result, "it lists an assessment twice")
    for line in part.lines:
        if _is_unread(examination, line, assessed, read):
            examination.overlooked("result", line.span, "an assessment")
