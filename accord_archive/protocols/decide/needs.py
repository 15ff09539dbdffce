"""What a decide run still calls for."""

from collections.abc import Iterator

from accord_archive.protocols.decide.state import Decide


def needs(decide: Decide) -> Iterator[str]:
    steps = {
        "the options": decide.options,
        "the request to the evaluator": decide.inquiry,
        "the evaluator's first assessment": decide.replies,
        "the evaluator's synthesis": decide.synthesis,
        "the result, as shown to the user": decide.result,
    }
    return (name for name, done in steps.items() if not done)
