"""What a request still calls for."""

from collections.abc import Iterator

from accord_archive.model.events.asking import Request
from accord_archive.model.events.common import Message
from accord_archive.model.run import Run


def needs(run: Run) -> Iterator[str]:
    if not run.of(Request):
        yield "the request"
    for request in run.of(Request):
        answered = {message.actor for message in run.of(Message) if message.reply_to == request.id}
        yield from (f"a reply from {ask.target}" for ask in request.asks if ask.target not in answered)
