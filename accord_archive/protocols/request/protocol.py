"""The request protocol, as the registry knows it."""

from accord_archive.model.events.asking import Request
from accord_archive.model.run import Run
from accord_archive.model.story import Story
from accord_archive.protocols.request.needs import needs
from accord_archive.protocols.request.state import outcome, replies_to
from accord_archive.rules.protocol import Protocol

PROTOCOL = Protocol[
    Run
](
    state=lambda run: run,
    outcome=outcome,
    needs=needs,
    story=lambda run: Story(),  # a request decides nothing
    panel=lambda run: {"requests": [(each, replies_to(run, each)) for each in run.of(Request)[-1:]]},
    steps=("request", "approval", "message"),
    recorder_keeps=("order", "requests"),
    agreed=("answered",),
    in_force=(),
)
