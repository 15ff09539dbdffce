"""Recognises credentials: for certain by their issuers' formats, and else by their names and places.

Every text of every run is searched, and a general detector takes a hundred times as long as parsing a log.
"""

import re
import string
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from pydantic_core import SchemaValidator, core_schema


class Credential(NamedTuple):
    kind: str
    certain: bool


_TOKENS = {
    "an AWS access key": r"A[KS]IA[0-9A-Z]{16}$",
    "a Google credential": r"AIza.{35}|GOCSPX-.{24}",
    "a GitHub token": r"github_pat_\w{40}|gh[pousr]_[A-Za-z0-9]{30}",
    "a GitLab token": r"gl(?:pat|rt|dt|ptt|oas)-.{20}",
    "an Anthropic API key": r"sk-ant-.{24}",
    "an OpenAI API key": r"sk-(?:(?:proj|svcacct|admin|or-v1)-.{24}|[A-Za-z0-9]{32})",
    "a Stripe key": r"[sr]k_live_[A-Za-z0-9]{20}|whsec_[A-Za-z0-9]{24}",
    "a Slack token": r"(?:xox[abeprs]|xapp)-.{20}",
    "a Hugging Face token": r"hf_[A-Za-z0-9]{34}",
    "an npm token": r"npm_[A-Za-z0-9]{36}",
    "a PyPI token": r"pypi-AgE.{50}",
    "an API token": (
        r"(?:gsk_|xai-|pplx-|r8_|do[opr]_v1_|shp(?:at|ss|ca)_|lin_api_|ntn_|sbp_|dapi|nvapi-)[A-Za-z0-9]{30}"
        r"|(?:dckr_pat_|sntry[su]_|tskey-[a-z]+-|ATATT3|glsa_|lsv2_[a-z]{2}_|PMAK-).{24}"
    ),
    # The last three are how an Ed25519 key, an OpenSSH key and a whole PEM key start in base64.
    "a private key": (
        r"AGE-SECRET-KEY-1[0-9A-Z]{50}|MC4CAQAwBQYDK2VwBCIEI|b3BlbnNzaC1rZXktdjE"
        r"|LS0tLS1CRUdJTiB(?:QUklW|FTkNSWVBU|PUEVOU1NI|SU0EgUFJJ|FQyBQUklW)"
    ),
}
_KINDS = list(_TOKENS)
_TOKEN = re.compile("|".join(f"({pattern})" for pattern in _TOKENS.values()))
_IN_WORDS = re.compile(r"[a-z]{1,14}(?:[_-](?:[a-z]{1,14}|v?\d{1,4})){3,}")  # such as a branch's name
_SHORTEST_TOKEN = b"x" * 20
_MASK = bytes(ord("x" if chr(n) in string.ascii_letters + string.digits + "_-" else " ") for n in range(256))

# Each has a literal that is searched for first, since that is many times faster than a pattern.
_KEY_FILES = (
    (
        "PRIVATE KEY",
        r"PRIVATE KEY(?: BLOCK)?-----(?:[\s>\"',+|#*-]|\\[nr]|[\w-]{1,20}: [^\n]{1,80}\n){0,60}([\w+/]{40})",
    ),
    ("Private-Lines", r"Private-Lines: \d+[\s>]{1,20}([\w+/]{40})"),
)
_VALUE = r"([^\s\"'`<|;,&\\]{6,400})"
_DOTTED_TOKEN = re.compile(r"(?:SG\.[\w-]{20,24}|ya29|hv[sb])\.[\w-]{20}|\d{8,10}:AA[\w-]{30}")
_BEFORE_A_DOTTED_TOKEN = 36
_ASSIGNMENT = r"""[\w-]{0,16}(?![\w@-])[\s*_"'`\]]{0,4}(?:([:=|>]|\bis\b)[\s*_>]{0,6})?(["'`]?)"""
# Maps each literal to search for first to the pattern of the name that contains it.
_PASSWORDS = {name: name for name in ("passw", "passphrase", "pwd", "_pass")} | {
    "pw": "pw(?<![a-z]pw)(?![a-z])"  # a pattern that starts with its literal is found far sooner
}
_SECRETS = {
    "secret": "",
    "token": "",
    "credential": "",
    "key": r"(?:api|access|private|secret|account|signing|master|auth|[a-z]_|data)[ _-]?",
}
_PLACEHOLDER = re.compile(
    r"example|x{4}|0{6}|123456|your|redacted|change.?me|dummy|placeholder|[<>{}]|\*\*\*|^\$|\.\.\.", re.I
)
_CODE = re.compile(r"[(\[]|^[a-z_]+(?:\.[a-z_]+)+$|^[~.]?/|://|passw|^[\d.-]+[a-z-]{0,12}$")
_MIXED = re.compile(r"[a-z]\d|\d[a-z]", re.I)
_SHORTEST_SECRET = 12
_PASSWORD_WORDS = (
    "passw",
    "_pass",
    "passout",
    "storepass",
    "psk",
    "identified by",
    "securestring",
    "auth=",
    "redis-cli",
    "kennwort",
    "mot de passe",
)
# Maps each word to one of its letters, in both cases, which is quicker to search for first.
_NON_ASCII_PASSWORD_WORDS = {
    "密码": "码",
    "密碼": "碼",
    "パスワード": "パ",
    "비밀번호": "밀",
    "парол": "пП",
    "contraseña": "ñÑ",
}
_NEAR = 80
_ODD_WORD = re.compile(
    r"(?<![!#-&*+\w@^~-])(?=[\w!#-&*+@^~-]*?[A-Za-z]\d)(?=[\w!#-&*+@^~-]*?[a-z])[!#-&*+\w@^~-]{9,64}", re.A
)
_A_NAME = re.compile(
    r"^[A-Za-z]+\d{1,3}(?:[a-z]{0,3}|(?:[A-Z][a-z]+)+)$|^[a-z\d]+(?:[_-][a-z\d]+)+$|^[\da-f]+$"
)


def _is_real(value: str) -> bool:
    return len(set(value)) > 5 and not _PLACEHOLDER.search(value)


def _is_random(value: str) -> bool:
    return _is_real(value) and len(_MIXED.findall(value)) > 1


def _is_too_long_for_a_word(value: str) -> bool:
    """True for 32 or more base64 characters. A hex hash is left out: one often follows "token" in prose."""
    return bool(re.fullmatch(r"(?![\da-f]+\.?$)[a-z\d+/=]{32,}\.?", value))


def _looks_like_password(value: str) -> bool:
    return _is_real(value) and bool(_MIXED.search(value)) and not _CODE.search(value)


def _is_not_placeholder(value: str) -> bool:
    """True unless `value` is a placeholder. It is for places where only a credential can stand."""
    return not _PLACEHOLDER.search(value) and value not in ("pass", "password", "secret", "token", "required")


class _Surroundings(NamedTuple):
    literal: str
    kind: str
    pattern: str
    is_credential: Callable[[str], bool] = _is_not_placeholder


_IN_A_COMMAND, _IN_A_CONNECTION = "a password in a command", "a password in a connection string"
_PLACES = (
    _Surroundings("://", "a password in a URL", r"://[^\s/:@]{0,64}:([^\s/]{4,128})@"),
    _Surroundings(
        "hook",
        "a webhook's address",
        r"hooks?\.?[\w.-]{0,40}/(?:[\w/@.-]{0,200}?/)?([\w-]{20,200})(?![\w-])",
        _is_random,
    ),
    _Surroundings(
        "login",
        "a login and its password",
        r"login(?: is |\W{0,3}[:=]\W{0,3})[\w.@-]{1,64} / " + _VALUE,
        _looks_like_password,
    ),
    _Surroundings(
        "/webhooks/", "a webhook's address", r"/api(?:/v\d+)?/webhooks/\d{15,22}/([\w-]{50,200})", _is_real
    ),
    _Surroundings("@tcp(", _IN_A_CONNECTION, r":([^\s:@]{4,128})@tcp\("),
    _Surroundings("oracle:", _IN_A_CONNECTION, r"oracle:\w{1,8}:\w{1,64}/([^\s@]{4,128})@"),
    _Surroundings(":5432:", _IN_A_CONNECTION, r":5432:[^\s:]{1,64}:[^\s:]{1,64}:(\S{4,128})"),
    _Surroundings("key=", "a key in a URL", r"[?&]key=([\w-]{20,200})", _is_random),
    _Surroundings("sig=", "a signed address", r"[?&]sig=([\w%+/]{20,200})"),
    _Surroundings("signature=", "a signed address", r"[?&][\w-]{0,10}signature=([\w%+/]{20,200})"),
    _Surroundings("eyj", "a JSON web token", r"eyj[\w-]{10,200}\.eyj[\w-]{10,2000}\.([\w-]{20,200})"),
    _Surroundings("bearer ", "a bearer token", r"bearer ([\w.~+/=-]{20,255})", _is_random),
    _Surroundings(
        "authorization",
        "an authorisation header",
        r"authorization\W{1,8}(?:basic|bearer|token|digest|apikey|bot) ([\w.~+/=:-]{12,255})",
    ),
    _Surroundings(
        "cookie", "a session cookie", r"cookie\W{1,6}[^\n]{0,200}?=([\w.%+/-]{20,255})", _is_random
    ),
    _Surroundings("curl ", _IN_A_COMMAND, r"curl [^\n]{0,300}?(?:-u|--user) [\"']?[^\s:]{1,64}:" + _VALUE),
    _Surroundings(
        " -p",
        _IN_A_COMMAND,
        r"(?:mysql\w{0,5} (?:[^\n]{0,200}? )?-p|(?:sshpass|login)\b[^\n]{0,100}? -p )[\"']?" + _VALUE,
    ),
)


@cache
def _finder(literal: str) -> Callable[[str], bool]:
    """Returns a test like `literal in text`, for ASCII. It uses pydantic's Rust regex, 15 times as fast."""
    spelt = "".join(rf"\x{code:02x}" for code in literal.encode())
    return SchemaValidator(core_schema.str_schema(pattern=spelt)).isinstance_python


def _long_words(text: str, data: bytes) -> Iterator[tuple[int, str]]:
    """Yields each word of twenty or more characters, with its offset."""
    mask = (data.replace(b"\\n", b"  ") if "\\" in text else data).translate(_MASK) + b" "
    start = mask.find(_SHORTEST_TOKEN)
    while start >= 0:
        end = mask.index(b" ", start)
        yield start, text[start : min(end, start + 255)]
        start = mask.find(_SHORTEST_TOKEN, end)


def _by_format(text: str, data: bytes) -> str | None:
    for start, word in _long_words(text, data):
        if (found := _TOKEN.match(word)) and _is_real(word[4:]) and not _IN_WORDS.fullmatch(word):
            return _KINDS[(found.lastindex or 1) - 1]
        near = text[max(start - _BEFORE_A_DOTTED_TOKEN, 0) : start + len(word)]
        if text[start - 1 : start] in (".", ":") and _DOTTED_TOKEN.search(near) and _is_random(word):
            return "an API token"
    patterns = (pattern for literal, pattern in _KEY_FILES if _finder(literal)(text))
    keys = (found[1] for pattern in patterns for found in re.finditer(pattern, text))
    return "a private key" if any(map(_is_real, keys)) else None


def _is_a_password(found: re.Match[str]) -> bool:
    """True if the value after a word such as "password" looks like a password.

    A plain word counts only if it is assigned, quoted, or a hyphenated phrase that ends its line.
    """
    mark, quote, value = found[1], found[2], found[3].rstrip(".*)")
    if len(value) < 6 or _PLACEHOLDER.search(value) or _CODE.search(value):
        return False
    is_alone = not found.string[found.end() : found.end() + 80].partition("\n")[0].strip(" |")
    is_odd = re.search(r"[a-z]", value) and re.search(r"[\d!@#$%^+~]", value)
    return bool(is_odd or (mark and (quote or mark == "=" or (is_alone and value.count("-") > 1))))


def _by_name(lowered: str) -> bool:
    for name in (pattern for literal, pattern in _PASSWORDS.items() if _finder(literal)(lowered)):
        if any(map(_is_a_password, re.finditer(name + _ASSIGNMENT + _VALUE, lowered))):
            return True
    for name, qualifier in (each for each in _SECRETS.items() if _finder(each[0])(lowered)):
        for found in re.finditer(name + _ASSIGNMENT + _VALUE, lowered):
            is_credential = (
                (found[1] or _is_too_long_for_a_word(found[3]))
                and len(found[3]) >= _SHORTEST_SECRET
                and _is_random(found[3])
                and not _CODE.search(found[3])
            )
            if is_credential and re.search(
                rf"{qualifier}\Z", lowered[max(found.start() - 12, 0) : found.start()]
            ):
                return True
    return False


def _is_near_its_name(text: str, lowered: str, names: Iterable[str]) -> bool:
    """True if a random-looking word follows soon after one of `names`, whatever the syntax."""
    for name in names:
        for found in re.finditer(name + r"[a-z]{0,4}(?![a-z])", lowered):
            nearby = _ODD_WORD.findall(text, found.end(), found.end() + _NEAR)
            if any(_is_real(word.lstrip("$")) and not _A_NAME.search(word) for word in nearby):
                return True
    return False


@lru_cache(maxsize=1)  # a run's texts are searched for its report, and then again for its seal
def find_credential(text: str) -> Credential | None:
    # Credentials are ASCII, and one dash in a long text makes every search of it several times slower.
    data, original = text.encode("ascii", "replace"), text
    if kind := _by_format(text := data.decode(), data):
        return Credential(kind, certain=True)
    lowered = text.lower()
    for place in (each for each in _PLACES if _finder(each.literal)(lowered)):
        if any(map(place.is_credential, re.findall(place.pattern, lowered))):
            return Credential(place.kind, certain=False)
    names = (name for name in _PASSWORD_WORDS if _finder(name)(lowered))
    is_named = _by_name(lowered) or _is_near_its_name(text, lowered, names)
    abroad = [
        name for name, letters in _NON_ASCII_PASSWORD_WORDS.items() if any(x in original for x in letters)
    ]
    if is_named or (abroad and _is_near_its_name(text, original.lower(), abroad)):
        return Credential("a password or key", certain=False)
    return None
