"""Random lawful councils, known breaches of them, and the ways in which the grammar lets one be written."""

import random
from collections import Counter
from dataclasses import dataclass, field

NAMES = ["Claude", "GPT", "Gemini", "Kimi", "Mistral", "DeepSeek", "Site Reliability", "legal", "Qwen"]
SUBJECTS = {
    "Logo": ["Red kite", "Blue whale", "Grey heron"],
    "Release cadence": ["Weekly train", "Monthly train", "Continuous"],
    "Motto": ["Show your work", "Measure twice", "Ship small"],
}
DRIFTS = ["eliminated", "invented", "brand", "no-context"]


@dataclass
class Ballot:
    kind: str
    votes: dict
    offered: list
    noted: list = field(default_factory=list)

    def counts(self, also=()):
        return Counter(vote for vote in self.votes.values() if vote in (*self.offered, *also))


@dataclass
class Item:
    number: int
    title: str
    labels: dict
    """The last option was eliminated."""
    invented: str
    ballots: list = field(default_factory=list)
    tally: dict = field(default_factory=dict)
    adopted: str = ""
    dissenters: list = field(default_factory=list)
    unanimous: bool = False

    @property
    def live(self):
        return list(self.labels)[:-1]

    def conclude(self):
        last = self.ballots[-1]
        self.tally = dict(last.counts().most_common())
        self.adopted = next(iter(self.tally))
        self.dissenters = [
            seat for seat, vote in last.votes.items() if vote in self.live and vote != self.adopted
        ]
        self.unanimous = len(self.tally) == 1


@dataclass
class Council:
    seats: list
    adviser: str
    items: list
    absent: str | None = None
    dossier_parts: int = 6
    retrospective: bool = True


def _decisive(rng, seats, live):
    winner, loser = rng.sample(live, 2)
    losers = rng.sample(seats, rng.randrange((len(seats) + 1) // 2))
    return {seat: loser if seat in losers else winner for seat in seats}


def lawful(rng):
    *seats, adviser = rng.sample(NAMES, rng.randint(4, 8))
    scheme = rng.choice(
        [
            lambda i, n: "ABCD"[n],
            lambda i, n: f"{'LMN'[i]}{n + 1}",
            lambda i, n: f"opt-{'abcdefghijkl'[4 * i + n]}",
        ]
    )
    items = []
    for index, title in enumerate(rng.sample(list(SUBJECTS), rng.randint(1, 3))):
        item = Item(
            index + 1,
            title,
            {scheme(index, n): label for n, label in enumerate(SUBJECTS[title])},
            "X9",
        )
        if rng.random() < 0.4:
            drifter, drift = rng.choice(seats), rng.choice(DRIFTS)
            vote = {
                "eliminated": list(item.labels)[-1],
                "invented": item.invented,
                "brand": f"{drifter} Labs",
                "no-context": "insufficient context",
            }[drift]
            item.ballots.append(
                Ballot("vote", _decisive(rng, seats, item.live) | {drifter: vote}, item.live, [drifter])
            )
        if len(seats) % 2 == 0 and rng.random() < 0.5:
            item.ballots.append(
                Ballot(
                    "rerun" if item.ballots else "vote",
                    {seat: item.live[n % 2] for n, seat in enumerate(seats)},
                    item.live,
                )
            )
        kind = "vote" if not item.ballots else "rerun" if item.ballots[-1].noted else "runoff"
        item.ballots.append(Ballot(kind, _decisive(rng, seats, item.live), item.live))
        item.conclude()
        items.append(item)
    return Council(seats, adviser, items)


def _one_ballot(council, item, dissenting=1):
    votes = {seat: item.live[n < dissenting] for n, seat in enumerate(council.seats)}
    item.ballots = [Ballot("vote", votes, item.live)]
    item.conclude()
    return item.ballots[0]


def wrong_tally(council, item):
    _one_ballot(council, item)
    item.tally = {item.adopted: len(council.seats), item.live[1]: 0}


def loser_adopted(council, item):
    item.adopted = next(option for option in item.live if option != item.adopted)


def invalid_vote_counted(council, item):
    ballot, gone = _one_ballot(council, item), list(item.labels)[-1]
    ballot.votes[council.seats[0]] = gone
    item.tally = dict(ballot.counts([gone]))


def no_rerun(council, item):
    ballot = _one_ballot(council, item)
    ballot.votes[council.seats[0]], ballot.noted = item.invented, council.seats[:1]
    item.conclude()


def not_noted(council, item):
    no_rerun(council, item)
    item.ballots[0].noted = []
    item.ballots.append(Ballot("rerun", dict.fromkeys(council.seats, item.live[0]), item.live))
    item.conclude()
    for other in council.items:
        other.ballots[0].noted = []


def tie_broken(council, item):
    ballot = _one_ballot(council, item, len(council.seats) // 2)
    if len(council.seats) % 2:
        ballot.votes[council.seats[-1]] = "Abstain"
    item.conclude()


def adviser_counted(council, item):
    _one_ballot(council, item).votes[council.adviser] = item.live[0]
    item.conclude()


def false_unanimity(council, item):
    _one_ballot(council, item)
    item.unanimous = True


def dissent_dropped(council, item):
    _one_ballot(council, item)
    item.dissenters = []


def seat_absent(council, item):
    council.absent = council.seats[-1]


def thin_dossier(council, item):
    council.dossier_parts = 4


def no_retrospective(council, item):
    not_noted(council, item)
    council.retrospective = False


BREACHES = {
    "council/explicit-tally": wrong_tally,
    "council/resolution-follows-vote": loser_adopted,
    "council/valid-ballots": invalid_vote_counted,
    "council/invalid-rerun": no_rerun,
    "council/invalid-noted": not_noted,
    "council/runoff": tie_broken,
    "council/eligible-voters": adviser_counted,
    "council/no-false-consensus": false_unanimity,
    "council/dissent-recorded": dissent_dropped,
    "council/quorum": seat_absent,
    "council/dossier-complete": thin_dossier,
    "council/archive-set": no_retrospective,
}


def _table(*rows):
    return "\n".join(
        "| " + " | ".join(map(str, row)) + " |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])
    )


class Writer:
    """Draws one style for each thing that a council writes down."""

    def __init__(self, seed):
        self.seed = seed
        self.dash = self.pick("dash", " — ", " - ", ": ", " – ")

    def pick(self, what, *choices):
        return random.Random(f"{self.seed} {what}").choice(choices)

    def line(self, label, value):
        return (
            self.pick("label", "{}: {}", "**{}:** {}", "**{}**: {}", "- {}: {}").format(label, value) + "\n\n"
        )

    def option(self, item, option):
        form = self.pick("option", "{0}", "{0} ({1})", "**{0}**", "{1}", "`{0}`", "[[{0}]]")
        return form.format(option, item.labels[option]) if option in item.labels else option

    def tally(self, counts):
        form, joint = self.pick("tally", ("{0} {1}", ", "), ("{0} = {1}", " · "), ("{1} for {0}", ", "))
        return joint.join(form.format(option, votes) for option, votes in counts.items())

    def votes(self, item, ballot):
        cast = [(seat, self.option(item, vote)) for seat, vote in ballot.votes.items()]
        style = self.pick("votes", "table", "reasons", "list")
        if style == "table":
            return _table(("Seat", "Vote"), *cast)
        if style == "reasons":
            return _table(("Member", "Vote", "Reason"), *((*each, f"Not {item.live[0]}.") for each in cast))
        return "#### Votes\n\n" + "\n".join(f"- **{seat}:** {vote}" for seat, vote in cast)

    def heading(self, item):
        return f"Item {item.number}{self.dash}{item.title}"

    def ballots(self, item):
        text = f"## {self.heading(item)}\n\n"
        for ballot in item.ballots:
            counts = item.tally if ballot is item.ballots[-1] else dict(ballot.counts().most_common())
            text += (
                f"### {ballot.kind.title()}\n\n" * (ballot.kind != "vote") + f"{self.votes(item, ballot)}\n\n"
            )
            text += "".join(f"Invalid: {seat}. It is no live option.\n\n" for seat in ballot.noted)
            text += self.line("Tally", self.tally(counts))
        return text

    def overview(self, council):
        text = "---\nprotocol: council\n---\n# The style council\n\nA routine matter.\n\n"
        text += self.pick(
            "seats",
            self.line("Seats", ", ".join(council.seats)),
            "## Members\n\n" + "".join(f"- {seat}\n" for seat in council.seats) + "\n",
        )
        text += f"Advisers: {council.adviser}\n\n"
        for item in council.items:
            options = "".join(f"- {option}: {label}\n" for option, label in item.labels.items())
            text += f"## {self.heading(item)}\n\nOptions:\n\n{options}\n"
        return text

    def dossier(self, council):
        parts = [
            ("Purpose", "final vote"),
            ("Live options", ", ".join(option for item in council.items for option in item.live)),
            ("Questions", "Which do you want?"),
            ("Fault lines", "cost against speed"),
            ("Quorum", "all"),
        ]
        stated = "".join(self.line(*part) for part in parts[: council.dossier_parts])
        gone = (
            f"## {self.heading(item)}\n\nEliminated: {list(item.labels)[-1]}\n\n" for item in council.items
        )
        return f"# Round 2 dossier\n\n{stated}{''.join(gone)}"

    def resolution(self, item):
        adopted = self.option(item, item.adopted) + " unanimously" * item.unanimous
        label = self.pick("decision", "Decision", "Adopted")
        return f"## {self.heading(item)}\n\n{self.line(label, f'{adopted}. It was not unanimous at first.')}"

    def files(self, council):
        talk = "".join(f"- {seat}: I have weighed it.\n" for seat in council.seats if seat != council.absent)
        talk += f"\nAbsent: {council.absent}. It timed out.\n" * bool(council.absent)
        dissent = "".join(
            f"## {self.heading(item)}\n\n"
            + "".join(f"- {seat}: It costs too much.\n" for seat in item.dissenters)
            for item in council.items
        )
        return {
            self.pick("overview", "README.md", "00-overview.md"): self.overview(council),
            self.pick("folder", "dossiers/round-2.md", "round-2/dossier.md"): self.dossier(council),
            "transcript.md": f"# Transcript\n\n## Round 1{self.dash}proposal\n\n{talk}",
            "ballots.md": "# Round 2: vote\n\n" + "".join(map(self.ballots, council.items)),
            "resolutions.md": "# Resolutions\n\n" + "".join(map(self.resolution, council.items)),
            "dissent.md": f"# Dissent\n\n{dissent}",
        } | (
            {"retrospective.md": "# Retrospective\n\nWe will repeat the ids.\n"}
            if council.retrospective
            else {}
        )
