"""The request protocol, as the registry knows it."""

from accord_archive.model.run import Run
from accord_archive.model.story import Story
from accord_archive.protocols.request.needs import needs
from accord_archive.protocols.request.state import outcome
from accord_archive.rules.protocol import Protocol

PROTOCOL = Protocol[Run](
    state=lambda run: run,
    outcome=outcome,
    needs=needs,
    story=lambda run: Story(),  # a request decides nothing
    steps=("request", "approval", "message"),
    recorder_keeps=("order", "requests"),
    agreed=("answered",),
    in_force=(),
)
