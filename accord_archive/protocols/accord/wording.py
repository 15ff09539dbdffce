"""Literal tokens that the protocol keeps out of messages."""

import re

_HANDLE = re.compile(r"(?<![\w`/.])@([\w-]+)")
_LINK_TARGET = re.compile(r"\(#\w+:[^()\s]*\)")
_MACHINERY = {
    "a tool name": re.compile(r"\bapp_(?:artifact|chat)_\w"),
    "a raw id": re.compile(r"-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}\b"),
    "JSON": re.compile(r'\{\s{0,20}"\w{1,40}" ?:'),
}


def handles_in(text: str) -> list[str]:
    return _HANDLE.findall(text.casefold()) if "@" in text else []


def machinery_in(prompt: str) -> list[str]:
    plain = _LINK_TARGET.sub("", prompt)
    return [what for what, sign in _MACHINERY.items() if sign.search(plain)]
