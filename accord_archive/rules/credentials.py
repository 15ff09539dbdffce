"""Recognises credentials by their issuers' formats."""

import re
from functools import cache
from typing import NamedTuple


class Credential(NamedTuple):
    kind: str
    certain: bool


# Each format has a literal that is searched for first, since that is many times faster than a pattern.
_FORMATS = (
    (
        "PRIVATE KEY",
        "a private key",
        r"PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n|[\w-]{1,20}: [^\n]{1,80}\n){0,12}([\w+/]{40})",
    ),
    ("AKIA", "an AWS access key", r"AKIA([0-9A-Z]{16})\b"),
    ("ASIA", "an AWS access key", r"ASIA([0-9A-Z]{16})\b"),
    ("AIza", "a Google API key", r"AIza([\w-]{35})"),
    ("github_pat_", "a GitHub token", r"github_pat_(\w{40,255})"),
    ("gh", "a GitHub token", r"gh[pousr]_([A-Za-z0-9]{30,255})"),
    ("glpat-", "a GitLab token", r"glpat-([\w-]{20,255})"),
    ("sk-ant-", "an Anthropic API key", r"sk-ant-([\w-]{24,255})"),
    (
        "sk-",
        "an OpenAI API key",
        r"sk-(?:(?:proj|svcacct|admin|or-v1)-([\w-]{24,255})|([A-Za-z0-9]{32,255}))",
    ),
    ("k_live_", "a Stripe key", r"[sr]k_live_([A-Za-z0-9]{20,255})"),
    ("xox", "a Slack token", r"xox[abprs]-([A-Za-z0-9-]{20,255})"),
    ("hf_", "a Hugging Face token", r"hf_([A-Za-z0-9]{34,255})"),
    ("npm_", "an npm token", r"npm_([A-Za-z0-9]{36})"),
    ("pypi-AgE", "a PyPI token", r"pypi-AgE([\w-]{50,255})"),
)
_GUESSES = (
    ("://", "a password in a URL", r"://[^\s/:@]{0,64}:([^\s/@]{6,128})@"),
    ("eyJ", "a JSON web token", r"eyJ[\w-]{10,200}\.eyJ[\w-]{10,2000}\.([\w-]{20,200})"),
    ("Bearer ", "a bearer token", r"Bearer ([\w.~+/=-]{24,255})"),
)
_NAMES = ("passw", "secret", "api_key", "apikey", "api-key", "token")
_ASSIGNED = r"""[\w-]{0,16}["']? ?[:=] ?["']?([\w+/=!@#%^&-]{12,200})(?![\w(.])"""
_PLACEHOLDER = re.compile(
    r"example|x{4}|0{6}|123456|your|redacted|change.?me|dummy|placeholder|[<>${}*]", re.I
)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)


def _is_real(value: str) -> bool:
    return len(set(value)) > 5 and not _PLACEHOLDER.search(value)


def _is_random(value: str) -> bool:
    return _is_real(value) and len(re.findall(r"[A-Za-z]\d|\d[A-Za-z]", value)) > 1


def _starts_a_word(text: str, index: int) -> bool:
    return (
        index == 0
        or text[index - 2 : index] == "\\n"
        or not (text[index - 1].isalnum() or text[index - 1] in "-_")
    )


def find_credential(text: str) -> Credential | None:
    # Credentials are ASCII, and one dash in a long text makes every search of it several times slower.
    text = text.encode("ascii", "replace").decode()
    for literal, kind, pattern in _FORMATS:
        for match in _compiled(pattern).finditer(text) if literal in text else ():
            if (literal == "PRIVATE KEY" or _starts_a_word(text, match.start())) and _is_real(
                match[match.lastindex or 0]
            ):
                return Credential(kind, certain=True)
    for literal, kind, pattern in _GUESSES:
        if literal in text and any(_is_random(match[1]) for match in _compiled(pattern).finditer(text)):
            return Credential(kind, certain=False)
    lowered = text.lower()
    for name in _NAMES:
        if name in lowered and any(
            _is_random(match[1]) for match in _compiled(name + _ASSIGNED).finditer(lowered)
        ):
            return Credential("a password or key", certain=False)
    return None
