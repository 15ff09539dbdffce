"""Finds a model's vendor from its id. A provider or a gateway is not a vendor: it serves several."""

import re
from functools import lru_cache

_FAMILIES = {
    "anthropic": r"claude",
    "openai": r"gpt(?!-?(?:j|neo))|chatgpt|codex|o[1-9](?:-|$)",
    "google": r"gemini|gemma",
    "meta": r"llama",
    "mistral": r"mistral|mixtral|codestral|devstral|magistral",
    "deepseek": r"deepseek",
    "alibaba": r"qwen|qwq",
    "moonshot": r"kimi",
    "zhipu": r"glm",
    "xai": r"grok",
    "minimax": r"minimax",
    "cohere": r"command-[ar]",
}
_PATTERNS = {vendor: re.compile(rf"(?:^|[.:-])(?:{family})") for vendor, family in _FAMILIES.items()}


@lru_cache(maxsize=256)
def vendor_of(model: str | None) -> str | None:
    name = (model or "").lower().rpartition("/")[2]
    return next((vendor for vendor, pattern in _PATTERNS.items() if pattern.search(name)), None)
