"""Random runs of boards and councils. The same seed always gives the same run."""

from datetime import UTC, datetime, timedelta, timezone
from random import Random

PEOPLE = ["a", "b", "c", "d", "e"]
OPTIONS = ["A", "B", "C"]
FOR = ["approve", "accept", "LGTM", "yes", "+1", "approve with conditions", "disagree and commit"]
AGAINST = ["block", "reject", "request changes", "no", "-1", "hold", "decline"]
NEITHER = ["abstain", "recused"]
NO_ANSWER = ["", " ", "pending", "error", "timeout", "absent", "inconclusive"]
UNCLEAR = ["Approved: no", "maybe", "CLEARED", "WARN", "HAS_ISSUES"]
TEXTS = ["I have read it.", "Sorry, review unavailable.", "Rate Limit reached."]
NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)


def chance(random, probability):
    return random.random() < probability


def header(protocol, charter=None):
    actors = [{"id": "chair", "role": "facilitator"}, *({"id": who} for who in [*PEOPLE, "outsider"])]
    fields = {"format": "accord-run-log/2", "id": "b", "protocol": protocol, "title": "T", "actors": actors}
    return fields | {"records": ["order", "ballots"]} | ({"charter": charter} if charter else {})


def charter(random, seats):
    """Return a charter with members, usually a pass rule, and some of the other terms."""
    terms = {"members": "any" if chance(random, 0.15) else seats}
    if chance(random, 0.9):
        terms["pass"] = random.choice([1, 2, "1/2", "2/3", "majority", "unanimous", "plurality", "no-block"])
    others = {
        "quorum": random.choice([1, 2, len(seats), "all"]),
        "of": random.choice(["cast", "cast", "members"]),
        "veto": random.choice(["any", [random.choice(seats)]]),
        "required": [random.choice(seats)],
        "heard": [random.choice([*seats, "outsider"])],
        "author-votes": chance(random, 0.2),
        "decides": [random.choice(["chair", "chair", "a"])],
        "failed-if": ["review unavailable", "rate limit"],
        "words": {"CLEARED": "for", "WARN": "reserved", "HAS_ISSUES": "against"},
    }
    return terms | {term: value for term, value in others.items() if chance(random, 0.25)}


def any_case(random, word):
    return random.choice([word, word, word.lower(), word.upper(), word.title()])


def verdict(random):
    """Return the value of a vote on a motion."""
    (words,) = random.choices([FOR, AGAINST, NEITHER, NO_ANSWER, UNCLEAR], [60, 20, 6, 9, 5])
    return {"option": any_case(random, random.choice(words))}


def choice(random):
    """Return the value of a vote among alternatives, which leans towards the first."""
    (words,) = random.choices([["A"], OPTIONS, NEITHER, NO_ANSWER, ["maybe", "D"]], [35, 47, 6, 9, 3])
    return {"option": any_case(random, random.choice(words))}


def ranking(random):
    """Return a ranking, which is sometimes invalid, or now and then a plain choice."""
    if chance(random, 0.15):
        return choice(random)
    order = random.sample(OPTIONS, 3)
    if chance(random, 0.4):
        order.sort(key=lambda option: option != "A")
    if chance(random, 0.15):
        order = random.choice([order[:2], [*order, order[0]], [*order[:2], order[0]], [*order[:2], "D"]])
    return {"ranking": [any_case(random, option) for option in order]}


def answer(random, actor, value, versions):
    """Return a vote, or sometimes a message, which may have failed."""
    if chance(random, 0.08):
        message = {"type": "message", "actor": actor, "text": random.choice(TEXTS)}
        return message | ({"failed": True} if chance(random, 0.5) else {})
    vote = {"type": "vote", "actor": actor, **value(random)}
    if versions and chance(random, 0.4):
        vote["version"] = random.choice([versions, random.randint(1, versions)])
    if chance(random, 0.15):
        vote["text"] = random.choice(TEXTS)
    return vote


def answers(random, seats, value, versions, turnout):
    """Return one round of answers, in which some members answer twice and an outsider may join."""
    voters = [who for who in seats if chance(random, turnout)]
    voters += [who for who in [*seats, "outsider"] if chance(random, 0.15)]
    random.shuffle(voters)
    return [answer(random, who, value, versions) for who in voters]


def wording(author, number):
    return {"type": "version", "actor": author, "number": number, "text": f"This is wording {number}."}


def voting(random, seats, value, versions):
    """Return up to three rounds of answers. A later one follows a new version, a rerun or a new ballot."""
    author = random.choice(["chair", "a"])
    events = [wording(author, 1)] if versions else []
    events += [{"type": "ballot"}] if chance(random, 0.8) else []
    events += answers(random, seats, value, versions, 0.95)
    for _ in range(random.choice([0, 0, 1, 1, 2])):
        if versions and chance(random, 0.6):
            versions += 1
            events.append(wording(author, versions))
        else:
            events.append({"type": "ballot"} | ({"kind": "rerun"} if chance(random, 0.75) else {}))
        events += answers(random, seats, value, versions, random.choice([0.4, 0.95]))
    return events, versions


def claim(random, value):
    """Return a claim on a motion, or a resolution of a choice, which the chair sometimes decides."""
    if value is verdict:
        return {"type": "claim", "outcome": random.choice(["approved", "approved", "rejected"])}
    resolution = {"type": "resolution", "option": random.choice(["A", "A", "A", *OPTIONS])}
    if chance(random, 0.15):
        resolution |= {"by": "facilitator", "actor": "chair"}
        resolution |= {"reason": "It costs least."} if chance(random, 0.8) else {}
    return resolution


def set_clocks(random, events):
    """Give most votes and claims a time, in various zones. Some times disagree with the order of lines."""
    for line, event in enumerate(events):
        if event["type"] in ("vote", "claim", "resolution") and chance(random, 0.9):
            minute = line + (random.randint(-6, 6) if chance(random, 0.25) else 0)
            zone = timezone(timedelta(hours=random.choice([0, 0, 2, -5])))
            event["at"] = (NOON + timedelta(minutes=minute)).astimezone(zone).isoformat()


def item():
    return {"type": "item", "options": [{"id": option} for option in OPTIONS]}


def board(seed, values=(verdict, verdict, verdict, choice, ranking)):
    """Return the run of a board that votes on one motion or one choice."""
    random = Random(seed)
    seats, value = PEOPLE[: random.randint(2, 5)], random.choice(values)
    events, versions = voting(random, seats, value, int(value is verdict and chance(random, 0.6)))
    if chance(random, 0.92):
        events.append(claim(random, value))
        events += answers(random, seats, value, versions, 0.2) if chance(random, 0.35) else []
    if chance(random, 0.4):
        set_clocks(random, events)
    opening = [{"type": "convening", "seats": seats}, *([] if value is verdict else [item()])]
    return [header("board", charter(random, seats) if chance(random, 0.7) else None), *opening, *events]


def motion(seed):
    """Return the run of a board that claims to have approved a motion."""
    run = [event for event in board(seed, [verdict]) if event.get("outcome") != "rejected"]
    claimed = any(event.get("type") == "claim" for event in run)
    return run if claimed else [*run, {"type": "claim", "outcome": "approved"}]


def choice_ballot(seed):
    """Return the events of a choice, without a header or a resolution, for a board or a council."""
    random = Random(seed)
    seats = PEOPLE[: random.randint(3, 5)]
    events, _ = voting(random, seats, random.choice([choice, choice, ranking]), 0)
    if chance(random, 0.4):
        set_clocks(random, events)
    return [{"type": "convening", "seats": seats}, item(), *events]
