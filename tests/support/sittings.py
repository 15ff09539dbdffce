"""A council of five seats, six rounds and two items, as its facilitator records and writes it."""

SEATS = ["ops", "legal", "product", "support", "security"]
ACTORS = [{"id": "chair", "role": "facilitator"}, *({"id": seat} for seat in SEATS)]
STAGES = ["proposal", "critique", "narrowing", "stress-test", "locking", "vote"]
CADENCE, DOCS = dict(zip(SEATS, "AAABA", strict=True)), dict(zip(SEATS, "DDEDD", strict=True))
NOTE = "I lost on the cadence, and I will see to it that the help pages keep up with it all the same."


def _round(number):
    dossier = (
        f"Purpose: {STAGES[number - 1]}\nLive options: A, B, D, E\nEliminated: C\nQuestions: which?\n"
        "Fault lines: speed against support\nQuorum: all seats"
    )
    return [
        {"type": "round", "round": number, "stage": STAGES[number - 1]},
        *[{"type": "dossier", "round": number, "text": dossier}] * (number > 1),
        *(
            {"type": "message", "round": number, "actor": s, "text": f"My view in round {number}."}
            for s in SEATS
        ),
    ]


def _votes(item, choices):
    return [
        {"type": "vote", "item": item, "actor": seat, "option": option} for seat, option in choices.items()
    ]


def _options(**labels):
    return [{"id": name, "label": label} for name, label in labels.items()]


ROUNDS = [
    [
        {"type": "convening", "seats": SEATS},
        *_round(1),
        {
            "type": "item",
            "item": "1",
            "title": "Cadence",
            "options": _options(A="Weekly", B="Monthly", C="Daily"),
        },
        {"type": "item", "item": "2", "title": "Docs", "options": _options(D="Repository", E="Portal")},
    ],
    [*_round(2), {"type": "elimination", "item": "1", "option": "C"}],
    *map(_round, (3, 4, 5)),
]
DRIFTED_VOTE = [
    *_round(6),
    {"type": "ballot", "item": "1", "options": ["A", "B"]},
    {"type": "ballot", "item": "2", "options": ["D", "E"]},
    *_votes("1", CADENCE | {"legal": "C"}),
    *_votes("2", DOCS),
]
RERUN_WITH_A_SLIP = [
    {"type": "exclusion", "actor": "legal", "text": "C was eliminated."},
    {"type": "ballot", "item": "1", "kind": "rerun", "options": ["A", "B"]},
    *_votes("1", CADENCE),
    {"type": "tally", "id": "slip", "item": "1", "counts": {"A": 3, "B": 2}},
]
ENDING = [
    {"type": "correction", "of": "slip", "set": {"counts": {"A": 4, "B": 1}}, "reason": "I miscounted."},
    {"type": "tally", "item": "2", "counts": {"D": 4, "E": 1}},
    {"type": "resolution", "item": "1", "option": "A", "text": "Release weekly."},
    {"type": "resolution", "item": "2", "option": "D", "text": "Docs live in the repository."},
    {"type": "dissent", "item": "1", "actor": "support", "text": "Weekly outruns the help pages."},
    {"type": "dissent", "item": "2", "actor": "product", "text": "Customers read no repositories."},
    {"type": "message", "actor": "support", "text": NOTE},
]
BATCHES = [*ROUNDS, DRIFTED_VOTE, RERUN_WITH_A_SLIP, ENDING]


def _table(choices):
    return "| Seat | Vote |\n|---|---|\n" + "".join(
        f"| {seat} | {option} |\n" for seat, option in choices.items()
    )


DOCUMENTS = {
    "README.md": "# Council on releases\n\n## Seats\n\n" + "".join(f"- {seat}\n" for seat in SEATS),
    "transcript.md": (
        "---\nprotocol: council\n---\n"
        f"# Transcript\n\n## Item 1: Cadence\n\n### Final vote\n\n{_table(CADENCE | {'legal': 'C'})}\n"
        "Invalid: legal. C was eliminated.\n\n"
        f"### Rerun\n\n{_table(CADENCE)}\nTally: A 4, B 1\n\n"
        f"## Item 2: Docs\n\nOptions: D, E\n\n### Final vote\n\n{_table(DOCS)}\nTally: D 4, E 1\n"
    ),
    "resolutions.md": "# Resolutions\n\n## Item 1: Cadence\n\nAdopted: A\n\n## Item 2: Docs\n\nAdopted: D\n",
    "dissent.md": (
        "# Dissent\n\n- support, on item 1: Weekly outruns the help pages.\n"
        "- product, on item 2: Customers read no repositories.\n"
    ),
    "retrospective.md": "# Retrospective\n\nOne ballot was run again.\n",
    "seat-notes/support.md": f"# Seat note: support\n\n{NOTE}\n",
}
