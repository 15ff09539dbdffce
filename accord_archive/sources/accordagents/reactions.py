"""Reads accords from before the app had artifacts, when a resolution was a message signed with a ✅."""

from collections.abc import Iterator, Sequence

from accord_archive.model.events import Event
from accord_archive.model.events.drafting import Signature, Version
from accord_archive.sources.accordagents.dispositions import read_dispositions
from accord_archive.sources.accordagents.members import ChatMembers
from accord_archive.sources.accordagents.store import ChatMessage
from accord_archive.sources.jsonfiles import dicts_of, dig, text_of, texts_of
from accord_archive.sources.times import moment


def resolution_messages(messages: Sequence[ChatMessage], members: ChatMembers) -> Iterator[Event]:
    resolutions = [message for message in messages if message.metadata.get("accordResolution")]
    for number, message in enumerate(resolutions, 1):
        author = members.author(message)
        approvers = texts_of(dig(message.metadata, "accordResolution", "requiredApproverIds"))
        signers = list(dict.fromkeys([author, *map(members.by_id, approvers)])) if approvers else None
        yield Version(
            id=f"v{number}",
            actor=author,
            number=number,
            text=message.content,
            signers=signers,
            at=message.began,
            source=message.source,
        )
        yield from read_dispositions(
            message.content, number, members.names, at=message.began, source=message.source
        )
        for reaction in dicts_of(dig(message.metadata, "reactions", "✅")):
            if reaction.get("actorKind") != "user":
                signer = members.by_id(text_of(reaction.get("actorId")), text_of(reaction.get("actorLabel")))
                signed = max(moment(reaction.get("at")) or message.began, message.began)
                yield Signature(actor=signer, version=number, at=signed, source=message.source)
