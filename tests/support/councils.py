"""Random lawful councils, known breaches of them, and several ways to write one down."""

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
            scheme(index, 3),
        )
        if rng.random() < 0.4:
            drifter, drift = rng.choice(seats), rng.choice(DRIFTS)
            vote = {
                "eliminated": list(item.labels)[-1],
                "invented": item.invented,
                "brand": f"{drifter} Labs",
                "no-context": "I have insufficient context.",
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

    def pairs(self, what, pairs, level="###"):
        form = self.pick(
            what, "- {}: {}", "- **{}:** {}", "* **{}** — {}", "**{}:** {}\n", level + " {}\n{}\n"
        )
        return "\n".join(form.format(*pair) for pair in pairs)

    def option(self, item, option):
        label = item.labels.get(option)
        return (
            self.pick("option", "{0}", "{0} ({1})", "**{0}**", "{1}", "`{0}`", "{1} ({0})").format(
                option, label
            )
            if label
            else option
        )

    def tally(self, item, counts):
        form, joint = self.pick(
            "tally",
            ("{0} {1}", ", "),
            ("{0} = {1}", " · "),
            ("{0}: {1}", ", "),
            ("{1} for {0}", ", "),
            ("{0} ({2}) {1}", "; "),
            ("{1}", "–"),
        )
        counts = counts | {item.live[item.live[0] in counts]: 0} if len(counts) == 1 else counts
        return joint.join(form.format(option, votes, item.labels[option]) for option, votes in counts.items())

    def votes(self, item, ballot):
        cast = [(seat, self.option(item, vote)) for seat, vote in ballot.votes.items()]
        style = self.pick("votes", "table", "reasons", "list", "headings", "by option", "sentences")
        if style == "table":
            return _table(("Seat", "Vote"), *cast)
        if style == "reasons":
            return _table(
                ("#", "Seat", "Ballot", "Reason"),
                *((n, *pair, f"Better than {item.live[0]} was.") for n, pair in enumerate(cast, 1)),
            )
        if style == "headings":
            return "\n".join(
                f"#### {seat}\n**Vote:** {vote}\n**Reason:** not {item.live[1]} at any price.\n"
                for seat, vote in cast
            )
        if style == "by option" and set(ballot.votes.values()) <= set(item.labels):
            return _table(
                ("Option", "Seats"),
                *(
                    (option, ", ".join(s for s, own in cast if own == option))
                    for option in dict.fromkeys(vote for _, vote in cast)
                ),
            )
        if style == "sentences" and set(ballot.votes.values()) <= set(item.labels):
            return "\n".join(f"- {seat} voted {vote}." for seat, vote in cast)
        return "\n".join(f"- **{seat}:** {vote}" for seat, vote in cast)

    def ballot(self, item, ballot):
        name = self.pick(
            "item",
            f"Item {item.number}{self.dash}{item.title}",
            item.title,
            f"Q{item.number}{self.dash}{item.title}",
        )
        title = {"vote": name, "rerun": f"Rerun{self.dash}{name}", "runoff": f"Runoff{self.dash}{name}"}[
            ballot.kind
        ]
        ids = (
            f"Reply with exactly one id: {' or '.join(ballot.offered)}.\n\n" if ballot.kind != "vote" else ""
        )
        notes = "".join(f"\n\n{seat}'s vote is invalid and was excluded." for seat in ballot.noted)
        counts = item.tally if ballot is item.ballots[-1] else dict(ballot.counts().most_common())
        return (
            f"### {title}\n\n{ids}{self.votes(item, ballot)}{notes}\n\n"
            f"{self.pick('label', 'Tally:', '**Tally:**', '**Result:**')} {self.tally(item, counts)}\n"
        )

    def overview(self, council):
        roles = [*((seat, "voting") for seat in council.seats), (council.adviser, "proposal-only")]
        seats = self.pick(
            "seats",
            _table(("Seat", "Role"), *roles),
            "\n".join(f"- {seat} ({role})" for seat, role in roles),
            "\n".join(f"{n}. **{seat}**{self.dash}{role}" for n, (seat, role) in enumerate(roles, 1)),
            f"**Voting seats:** {', '.join(council.seats)}\n\n**Proposal-only:** {council.adviser}",
        )
        return f"# The style council\n\nA routine matter.\n\n## Seats\n\n{seats}\n\n## Status\n\nConcluded.\n"

    def dossier(self, council, number, purpose):
        def listed(chosen):
            return "; ".join(
                f"{item.title}: " + ", ".join(f"{option} {item.labels[option]}" for option in chosen(item))
                for item in council.items
            )

        live, gone = (
            (listed(lambda i: i.live), listed(lambda i: list(i.labels)[-1:]))
            if number == 3
            else (listed(lambda i: i.labels), "none")
        )
        parts = [
            ("Purpose", purpose),
            ("Live options", live),
            ("Eliminated options", gone),
            ("Questions", "Which do you want?"),
            ("Fault lines", "cost against speed"),
            ("Quorum", "all voting seats"),
        ]
        return (
            f"# {self.round(number)} dossier\n\n"
            f"{self.pairs('dossier', parts[: council.dossier_parts], '##')}\n"
        )

    def round(self, number):
        return self.pick("round", f"Round {number}", f"Round {'ABC'[number - 1]}", f"ROUND {number}")

    def resolution(self, item):
        title = self.pick(
            "resolution",
            f"Resolution {item.number}{self.dash}{item.title}",
            item.title,
            f"R{item.number}{self.dash}{item.title}",
        )
        adopted, tally = self.option(item, item.adopted), self.tally(item, item.tally)
        body = self.pick(
            "body",
            f"**Adopted:** {adopted}\n**Final tally:** {tally}",
            f"- Decision: {adopted}\n- Tally: {tally}",
            f"The council adopts {adopted}. Final tally: {tally}.",
        )
        return (
            f"## {title}\n\n{body}\n\n"
            f"{'Adopted unanimously.' if item.unanimous else 'The vote was not unanimous.'}\n"
        )

    def files(self, council):
        def talk(number):
            return self.pairs(
                "talk",
                [
                    (
                        seat,
                        "No response (timed out)."
                        if (seat, number) == (council.absent, 2)
                        else "I have weighed the options.",
                    )
                    for seat in council.seats
                ],
            )

        ballots = "\n".join(
            self.ballot(item, ballot)
            for kind in ("vote", "rerun", "runoff")
            for item in council.items
            for ballot in item.ballots
            if ballot.kind == kind
        )
        voting = f"## {self.round(3)}{self.dash}final vote (locked ballot)\n\n"
        transcript = (
            f"# Transcript\n\n## {self.round(1)}{self.dash}proposals\n\n{talk(1)}\n\n## "
            f"{self.round(2)}{self.dash}critique\n\n{talk(2)}\n\n{voting}"
        )
        objections = [
            (item.title, seat, "It costs too much.") for item in council.items for seat in item.dissenters
        ]
        dissent = self.pick(
            "dissent",
            _table(("Item", "Seat", "Objection"), *objections),
            "\n".join(f"- **{seat}** ({title}): {text}" for title, seat, text in objections),
        )
        apart = self.pick("apart", True, False)
        return {
            self.pick("overview", "README.md", "00-overview.md"): self.overview(council),
            self.pick("folder", "dossiers/round-2.md", "round-2/dossier.md"): self.dossier(
                council, 2, "critique"
            ),
            self.pick("folder", "dossiers/round-3.md", "round-3/dossier.md"): self.dossier(
                council, 3, "final vote"
            ),
            "transcript.md": transcript + ("See the ballots.\n" if apart else ballots),
            **({"ballots.md": f"# Ballots\n\n{voting}{ballots}"} if apart else {}),
            "resolutions.md": "# Resolutions\n\n" + "\n".join(map(self.resolution, council.items)),
            "dissent.md": f"# Dissent registry\n\n{dissent if objections else 'None.'}\n",
            **(
                {"retrospective.md": "# Retrospective\n\nWe will repeat the ids next time.\n"}
                if council.retrospective
                else {}
            ),
        }
