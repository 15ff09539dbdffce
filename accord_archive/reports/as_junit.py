"""JUnit XML: a suite for each run, and a case for each rule. What is unproven is skipped, not passed."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from accord_archive.reports.audit import Audit
from accord_archive.reports.checked import Checked, Problem
from accord_archive.reports.summary import SKIPPED
from accord_archive.text.display import one_line

_COUNTS = {"tests": ".//testcase", "failures": ".//failure", "errors": ".//error", "skipped": ".//skipped"}


def _case(suite: Element, group: str, rule: str, problems: Sequence[Problem]) -> Element:
    case = SubElement(suite, "testcase", classname=one_line(group), name=rule)
    if not problems:
        return case
    first = problems[0]
    case.set("file", one_line(first.location.path))
    if any(problem.fails for problem in problems):
        outcome = SubElement(case, "failure", message=one_line(first.headline), type=first.severity)
    else:
        excuse = f"waived: {first.waiver.reason}" if first.waiver else f"{first.label}: {first.message}"
        outcome = SubElement(case, "skipped", message=one_line(excuse))
    outcome.text = "\n".join(one_line(f"{problem.location}: {problem.message}") for problem in problems)
    return case


def _suite(root: Element, audit: Audit, problems: Sequence[Problem]) -> None:
    suite = SubElement(root, "testsuite", name=one_line(f"{audit.title} ({audit.id})"))
    SubElement(SubElement(suite, "properties"), "property", name="status", value=audit.status.name)
    for result in audit.report.results:
        case = _case(suite, audit.id, result.rule, [p for p in problems if p.rule == result.rule])
        if not len(case) and result.verdict != "holds":
            why = f"unproven: {audit.missing(result.gaps[0])}" if result.gaps else "not applicable"
            SubElement(case, "skipped", message=one_line(why))
    for rule in dict.fromkeys(p.rule for p in problems if p.rule.startswith("policy/")):
        _case(suite, audit.id, rule, [p for p in problems if p.rule == rule])


def render(checked: Checked) -> str:
    root = Element("testsuites", name="accord-archive")
    for audit, problems in checked.run_problems:
        _suite(root, audit, problems)
    if checked.remarks or checked.errors or checked.skipped:
        suite = SubElement(root, "testsuite", name="repository")
        for problem in checked.remarks:
            _case(suite, problem.run or "repository", problem.rule, [problem])
        for error in checked.errors:
            SubElement(_case(suite, error.path or "input", "readable", []), "error", message=one_line(error))
        for path in checked.skipped:
            SubElement(_case(suite, path, "readable", []), "skipped", message=SKIPPED)
    for element in (root, *root):
        element.attrib.update({name: str(len(element.findall(path))) for name, path in _COUNTS.items()})
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
