"""What became of a request."""

from accord_archive.model.events.asking import Request
from accord_archive.model.events.common import Message
from accord_archive.model.run import Run
from accord_archive.protocols.request.events import Approval
from accord_archive.rules.results import Outcome


def replies_to(run: Run, request: Request) -> list[Message]:
    targets = {ask.target for ask in request.asks}
    return [m for m in run.of(Message) if m.reply_to == request.id and m.actor in targets]


def approvals_of(run: Run, request: Request) -> list[Approval]:
    return [approval for approval in run.of(Approval) if approval.request == request.id]


def outcome(run: Run) -> Outcome:
    request = run.last(Request)
    if request is None:
        return Outcome("in-progress", "in-progress")
    replies = replies_to(run, request)
    answered = {reply.actor for reply in replies if not reply.failed}
    if all(ask.target in answered for ask in request.asks):
        recomputed = "answered"
    elif request.status == "denied" or any(not approval.granted for approval in approvals_of(run, request)):
        recomputed = "denied"
    elif request.status == "failed" or any(reply.failed for reply in replies):
        recomputed = "failed"
    else:
        recomputed = "in-progress"
    final = request.status in ("answered", "denied", "failed")
    return Outcome(
        str(request.status) if final else "in-progress" if request.status else recomputed, recomputed
    )
