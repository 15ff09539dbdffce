"""What is wrong with the step just recorded, while it can still be put right."""

from accord_archive.model.run import Run
from accord_archive.protocols import audit, find_rule, protocol_of
from accord_archive.rules.results import Advice


def advice_on(before: Run, after: Run) -> list[Advice]:
    known = {
        (result.rule, finding.message, finding.line)
        for result in audit(before).results
        for finding in result.findings
    }
    protocol = protocol_of(after)
    advice = list(protocol.early_warnings(protocol.state(after), after.events[-1]))
    for result in audit(after).results:
        rule = find_rule(result.rule)
        for finding in result.findings:
            if rule and (result.rule, finding.message, finding.line) not in known:
                advice.append(
                    Advice(result.rule, finding.severity, f"{finding.message}. {rule.guide['Fix']}")
                )
    return advice
