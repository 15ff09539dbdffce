"""A small council in three files, with a reading that is right. Tests bend either."""

from support import json_lines, write

SEATS = {"Legal": "A", "Product": "A", "Security": "B"}
FILES = {
    "README.md": (
        "# Licence council\n\nQuestion: Which licence do we use for the SDK?\n\n## Seats\n\n"
        "- Legal\n- Product\n- Security\n## Options\nThe options are A (Apache), B (MIT) and C (GPL).\n"
    ),
    "transcript.md": (
        "# Transcript\n\nC was eliminated, as customers ban it.\n\n## Final vote\n\n"
        "| Seat | Vote | Reason |\n|---|---|---|\n| Legal | A | It has a patent grant, which B lacks. |\n"
        "| Product | A | Buyers know it. |\n| Security | B | People read it. |\n\nTally: A 2, B 1\n"
    ),
    "resolutions.md": (
        "# Resolutions\n\nAdopted: A, for the whole of the SDK and its examples.\n\n## Dissent\n\n"
        "Security: nobody will read the longer text.\n"
    ),
}


def cite(path, line, *quotes):
    return [{"path": path, "line": line, "quote": quote} for quote in quotes]


def fact(kind, citations, **fields):
    return {"type": kind, **fields, "cite": citations}


READING = [
    {
        "format": "accord-reading/1",
        "protocol": "council",
        "title": "The SDK's licence",
        "by": "a test",
        "actors": [{"id": name.lower(), "name": name} for name in SEATS],
    },
    fact("document", cite("README.md", 1, "# Licence"), kinds=["overview"]),
    fact("document", cite("transcript.md", 1, "# Transcript"), kinds=["transcript", "ballot"]),
    fact("document", cite("resolutions.md", 1, "# Resolutions"), kinds=["resolutions", "dissent"]),
    fact(
        "convening",
        [each for line, name in enumerate(SEATS, 7) for each in cite("README.md", line, name)],
        seats=[name.lower() for name in SEATS],
    ),
    fact(
        "item",
        cite("README.md", 11, "A (Apache), B (MIT) and C (GPL)"),
        item="1",
        options=[{"id": "A", "label": "Apache"}, {"id": "B", "label": "MIT"}, {"id": "C", "label": "GPL"}],
    ),
    fact("elimination", cite("transcript.md", 3, "C was eliminated"), option="C"),
    fact("ballot", cite("transcript.md", 5, "Final vote"), id="b1", item="1"),
    *(
        fact(
            "vote", cite("transcript.md", line, name, option), ballot="b1", actor=name.lower(), option=option
        )
        for line, (name, option) in enumerate(SEATS.items(), 9)
    ),
    fact("tally", cite("transcript.md", 13, "A 2, B 1"), ballot="b1", counts={"A": 2, "B": 1}),
    fact("resolution", cite("resolutions.md", 3, "Adopted: A"), item="1", option="A"),
    fact("dissent", cite("resolutions.md", 7, "Security", "nobody will read"), actor="security", item="1"),
]
CONVENING, ITEM, ELIMINATION, BALLOT, LEGAL, PRODUCT, SECURITY, TALLY, RESOLUTION, DISSENT = range(4, 14)


def council(*replacements, reading=READING, folder="licence", more=None):
    """`replacements` are pairs of an old and a new wording, in whichever file has the old."""
    files = dict(FILES)
    for old, new in replacements:
        (name,) = [name for name, text in files.items() if old in text]
        files[name] = files[name].replace(old, new)
    return write(files | (more or {}) | ({"reading.jsonl": json_lines(reading)} if reading else {}), folder)
