"""Runs that try everything in every place where a model or a tool can write."""

import json

from support.logs import BOARD, COUNCIL, COUNSEL, DECIDE, NOT_REACHED, Log, decision, event

SHORT = "<img src=x onerror=alert(1)>\"'{{7*7}}\u202e\x1b[31m/../"
LONG = (
    """<script>alert(2)</script> <b onmouseover="alert(3)">List<T></b> ]]> ::error::owned
[link](javascript:alert(4)) [data](data:text/html,x) ![pixel](https://tracker.invalid/p.png) <https://tracker.invalid/>
{{ 7 * 7 }} {% include "mkdocs.yml" %} &#x202e; \u202egnp.exe \x07 ACCORDARCHIVETITLE

--8<-- "mkdocs.yml"

# Heading {: onclick="alert(5)" }

| a | b |
|---|---|
| """
    + "w" * 300
    + " | =1+1 |\n\n"
    + "x" * 400
)


def _poisoned(log, name):
    def poison(value, key=""):
        if isinstance(value, dict):
            return {k: poison(v, k) for k, v in value.items()}
        if isinstance(value, list):
            return [poison(each, key) for each in value]
        return (
            LONG
            if key in ("text", "prompt", "reason", "description", "label", "summary", "risks", "triggers")
            and isinstance(value, str)
            else value
        )

    text = json.dumps([log.header, *poison(log.events)])
    for word in ('"bob"', '"cy"', '"openai"', '"B"', '"b"'):
        text = (
            text.replace(f"{word}, ", f"{json.dumps(SHORT + word[1:-1])}, ")
            .replace(f"{word}]", f"{json.dumps(SHORT + word[1:-1])}]")
            .replace(f"{word}}}", f"{json.dumps(SHORT + word[1:-1])}}}")
        )
    header, *events = json.loads(text)
    for each in events:
        each["id"] = each["id"] if each["id"].isidentifier() or "-" in each["id"] else "renamed"
    return Log(header | {"id": f"{SHORT}{name}", "title": f"=cmd|{SHORT} zanzibar", "question": LONG}, events)


HOSTILE = [
    _poisoned(NOT_REACHED.drop("bob").set("v1", manifest=None), "accord"),
    _poisoned(COUNCIL.set("resolution", option="B"), "council"),
    _poisoned(BOARD.set("item", options=[{"id": "yes", "label": ""}, {"id": "no", "label": ""}]), "board"),
    _poisoned(COUNSEL.add(event("dissent", "dissent", actor="openai", text="", reason="")), "counsel"),
    _poisoned(DECIDE.set("synthesis", decision=decision("b", summary="", triggers=[""])), "decide"),
]
