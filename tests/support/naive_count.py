"""A slow, plain ballot count, written from the specification without sight of the product's count.

It handles one item and one claim, and imports nothing from the product. Where the specification is silent,
it follows docs/boards.md, and `is_left_open` names the runs on which that lets the product claim less.
"""

from collections import Counter
from datetime import datetime
from fractions import Fraction

WORDS = {
    "for": ["approve", "accept", "lgtm", "yes", "+1"],
    "reserved": ["approve with conditions", "disagree and commit"],
    "against": ["block", "reject", "request changes", "no", "-1", "hold", "decline"],
    "abstention": ["abstain", "recused"],
    "none": ["", "pending", "error", "timeout", "absent", "inconclusive"],
}
IN_FAVOUR = ("for", "reserved")
CAST = (*IN_FAVOUR, "against", "choice")
KEPT = (*CAST, "abstention", "unclear")


def of_type(events, *types):
    return [event for event in events if event.get("type") in types]


def charter(run):
    return run[0].get("charter", {})


def named(run, term):
    """Return the people whom a term of the charter names."""
    value = charter(run).get(term, [])
    return [] if value == "any" else value


def alternatives(run):
    return [option["id"] for item in of_type(run, "item") for option in item["options"]]


def version(run):
    """Return the number of the latest version, or None if there is none."""
    return max((event["number"] for event in of_type(run, "version")), default=None)


def value(vote):
    return (vote["ranking"][0] if "ranking" in vote else vote["option"]).strip().lower()


def failed(run, event):
    """Return true if a vote or a message is marked as failed, or holds words that the charter calls so."""
    said = f"{event.get('option', '')}\n{event.get('text', '')}".lower()
    return event.get("failed") or any(words.lower() in said for words in named(run, "failed-if"))


def meaning(run, vote):
    """Return the row of the specification's table that a vote falls in."""
    choices = sorted(option.lower() for option in alternatives(run))
    if failed(run, vote):
        return "none"
    if "ranking" in vote:
        return "choice" if sorted(option.lower() for option in vote["ranking"]) == choices else "invalid"
    if value(vote) in choices:
        return "choice"
    known = {word: row for row, words in WORDS.items() for word in words}
    known |= {word.lower(): row for word, row in charter(run).get("words", {}).items()}
    return known.get(value(vote), "unclear")


def barred(run):
    """Return the authors, if the charter does not let them vote."""
    authors = {event["actor"] for event in of_type(run, "version")}
    return set() if charter(run).get("author-votes", True) else authors


def members(run):
    """Return the people whose votes count. Where anybody may vote, they are those who did."""
    people = charter(run).get("members") or of_type(run, "convening")[0]["seats"]
    return set(last_ballot(run) if people == "any" else people) - barred(run)


def later(one, other):
    """Return true if one event came after another: by the clock if both have a time, or else by line."""
    if "at" in one and "at" in other:
        first, second = datetime.fromisoformat(one["at"]), datetime.fromisoformat(other["at"])
        if first != second:
            return first > second
    return one["line"] > other["line"]


def annotated(run):
    """Return a copy of a run in which each event has its line, and each answer its version and meaning."""
    copy = []
    for line, event in enumerate(run):
        copy.append({"line": line, "version": version(run[:line]), **event})
        if event.get("type") == "vote":
            copy[-1]["means"] = meaning(run, event)
            if copy[-1]["means"] == "abstention" and follows_a_failure(copy, copy[-1]):
                copy[-1] |= {"means": "none", "made_up": True}
    return copy


def ballots(run):
    """Return each ballot's kind and votes. A vote with no ballot before it opens one."""
    found = []
    for event in of_type(run, "ballot", "vote"):
        if event["type"] == "ballot" or not found:
            found.append((event.get("kind"), []))
        if event["type"] == "vote":
            found[-1][1].append(event)
    return found


def latest(votes):
    """Return each voter's latest answer among some votes."""
    answers = {}
    for vote in votes:
        earlier = answers.get(vote["actor"])
        if vote["means"] != "none" and (earlier is None or later(vote, earlier)):
            answers[vote["actor"]] = vote
    return answers


def last_ballot(run):
    """Return each answer on the last ballot. A rerun keeps those that it does not replace, unless invalid."""
    answers = {}
    for kind, votes in ballots(run):
        kept = {who: vote for who, vote in answers.items() if vote["means"] in KEPT}
        answers = (kept if kind == "rerun" and votes else {}) | latest(votes)
    return answers


def standing(run):
    """Return each member's answer that stands."""
    return {who: vote for who, vote in last_ballot(run).items() if who in members(run)}


def counted(run):
    """Return the standing votes that take a side. Only a vote against outlives its version."""
    return {
        who: vote
        for who, vote in standing(run).items()
        if vote["means"] == "against" or (vote["means"] in CAST and vote["version"] == version(run))
    }


def absent(run):
    """Return the people who are on record as having given no answer."""
    opened = max((ballot["line"] for ballot in of_type(run, "ballot")), default=0)
    found, unexcused = set(), set()
    for event in of_type(run, "vote", "message"):
        if event.get("made_up") and event["line"] > opened:
            unexcused.add(event["actor"])
        elif (event.get("means") == "none" and not event.get("made_up")) or failed(run, event):
            found.add(event["actor"])
        elif event["line"] < opened:
            found.discard(event["actor"])
    return found - unexcused


def heard(run):
    """Return the people who answered on the latest version, with or without a vote."""
    votes = [vote for vote in of_type(run, "vote") if vote["means"] != "none"]
    messages = [message for message in of_type(run, "message") if not failed(run, message)]
    return {event["actor"] for event in votes + messages if event["version"] == version(run)}


def quorate(run):
    """Return true if enough members answered. With no charter, silence is only a note."""
    answered, quorum = set(standing(run)), charter(run).get("quorum")
    if not charter(run):
        return True
    if isinstance(quorum, int):
        return len(answered) >= quorum
    return answered >= (members(run) if quorum == "all" else members(run) - absent(run))


def passes(rule, ayes, noes, whole):
    """Return true if so many votes for and against, out of a whole, meet a pass rule."""
    if ayes == 0:
        return False
    if isinstance(rule, int):
        return ayes >= rule
    if "/" in rule:
        return ayes >= Fraction(rule) * whole
    return {
        "majority": ayes > whole / 2,
        "unanimous": ayes == whole,
        "plurality": ayes > noes,
        "no-block": noes == 0,
    }[rule]


def whole(run):
    """Return the number that a share is a share of."""
    return len(counted(run) if charter(run).get("of") == "cast" else members(run))


def stopped(run, ayes, noes):
    """Return true if a veto, or somebody who had to approve or to be heard, stops the motion."""
    vetoed = set(noes) if charter(run).get("veto") == "any" else noes & set(named(run, "veto"))
    vetoed |= set(named(run, "veto")) - barred(run) - set(standing(run))
    return bool(vetoed or set(named(run, "required")) - ayes or set(named(run, "heard")) - heard(run))


def sides(run):
    """Return who is for a motion, and who is against it."""
    noes = {who for who, vote in counted(run).items() if vote["means"] == "against"}
    return set(counted(run)) - noes, noes


def motion_results(run):
    """Return the outcomes that the votes on a motion could give. With no pass rule, three are tried."""
    ayes, noes = sides(run)
    if stopped(run, ayes, noes):
        return {"rejected"}
    rules = [charter(run)["pass"]] if "pass" in charter(run) else ["majority", "2/3", "no-block"]
    return {"approved" if passes(rule, len(ayes), len(noes), whole(run)) else "rejected" for rule in rules}


def majority_of_cast(run):
    """Return the outcome that a majority of the votes cast gives."""
    ayes, noes = sides(run)
    return "approved" if len(ayes) > len(noes) and not stopped(run, ayes, noes) else "rejected"


def leaders(scores):
    return {option for option, score in scores.items() if score == max(scores.values())}


def leaders_by_position(run):
    """Return the alternatives with the best mean position in the standing rankings."""
    scores = Counter()
    for vote in counted(run).values():
        for position, option in enumerate(vote.get("ranking", [])):
            scores[option.lower()] -= position
    return leaders(scores)


def choice_results(run):
    """Return the alternatives that could have won. None stands for no winner."""
    votes = {who: value(vote) for who, vote in counted(run).items() if vote["means"] == "choice"}
    first, by_position = leaders(Counter(votes.values())), leaders_by_position(run)
    if set(named(run, "heard")) - heard(run):
        return {None}
    if by_position and by_position != first and charter(run).get("pass") != "unanimous":
        return {None, *(option.lower() for option in alternatives(run))}
    if len(first) != 1:
        return {None}
    (winner,) = first
    ayes = {who for who in votes if votes[who] == winner}
    rule = charter(run).get("pass", "plurality")
    if stopped(run, ayes, set()):
        return {None}
    if rule == "no-block" and len(ayes) < len(votes):
        return {None, winner}
    return {winner if rule == "plurality" or passes(rule, len(ayes), 0, whole(run)) else None}


def judge_clear(run, claim):
    """Return the status that a claim has on all the votes of a run, none of which is unclear."""
    claimed = (claim.get("outcome") or claim["option"]).lower()
    results = choice_results(run) if alternatives(run) else motion_results(run)
    is_owed = claimed != "rejected" and set(named(run, "veto")) - barred(run) - set(standing(run))
    if is_owed or not quorate(run):
        return "breach"
    if "actor" in claim and not charter(run):
        return "unconfirmed"
    if results == {claimed} or (claim.get("actor") in named(run, "decides") and claim.get("reason")):
        return "confirmed"
    if "pass" not in charter(run) and not alternatives(run):
        results.add(majority_of_cast(run))
    return "unconfirmed" if claimed in results else "breach"


def readings(run, vote):
    """Return every vote that an unclear one might have meant."""
    meant = [{"means": "choice", "option": option} for option in alternatives(run)]
    meant = meant or [{"means": "for"}, {"means": "against"}]
    return [vote | each for each in [*meant, {"means": "abstention"}]]


def judge(run, claim):
    """Return the status of a claim. With an unclear vote it is unconfirmed, unless no reading saves it."""
    unclear = next((vote for vote in standing(run).values() if vote["means"] == "unclear"), None)
    if unclear is None:
        return judge_clear(run, claim)
    runs = [[meant if event is unclear else event for event in run] for meant in readings(run, unclear)]
    return "breach" if all(judge(each, claim) == "breach" for each in runs) else "unconfirmed"


def before(run, claim):
    """Return a run without the votes and messages that came after a claim."""
    return [e for e in run if e.get("type") not in ("vote", "message") or not later(e, claim)]


def author_unknown(run):
    """Return true if the charter bars the author's vote, but the run does not show who the author is."""
    return not charter(run).get("author-votes", True) and not of_type(run, "version")


def status(run):
    """Return the status of a run. Later votes can reopen a true claim, but cannot mend a false one."""
    run = annotated(run)
    claims = of_type(run, "claim", "resolution")
    if not claims:
        return "open"
    (claim,) = claims
    then = judge(before(run, claim), claim)
    if then == "confirmed" and (judge(run, claim) != "confirmed" or author_unknown(run)):
        return "unconfirmed"
    return then


def follows_a_failure(run, vote):
    """Return true if a vote has no words, and comes next after its member's failed call."""
    own = [e for e in of_type(run[: vote["line"]], "vote", "message") if e["actor"] == vote["actor"]]
    return "text" not in vote and any(e["type"] == "message" and failed(run, e) for e in own[-1:])


def is_complete(run):
    """Return true if a vote has its quorum, and every answer that the charter asks for."""
    is_heard = set(named(run, "heard")) <= heard(run) and set(named(run, "veto")) <= set(standing(run))
    return quorate(run) and is_heard


def is_left_open(run):
    """Return true if a run may be unconfirmed, although this count gives it a status."""
    run = annotated(run)
    (claim,) = of_type(run, "claim", "resolution") or [run[-1]]
    then, kinds = before(run, claim), [kind for kind, _ in ballots(run)]
    return bool(
        any(vote["means"] == "unclear" or follows_a_failure(run, vote) for vote in of_type(run, "vote"))
        or leaders_by_position(then) not in (set(), leaders(Counter(map(value, counted(then).values()))))
        or not any(vote["means"] in CAST for vote in standing(then).values())
        or (len(kinds) > 1 and of_type(run, "ballot", "vote")[0]["type"] == "vote")
        or set(named(run, "required")) & barred(run)
        or (claim.get("actor") in named(run, "decides") and not is_complete(then))
    )


def tally(run):
    """Return the last ballot's votes at the end of a run, by their value in lower case.

    An unclear word is listed as it stands.
    """
    run = annotated(run)
    unclear = [v for v in standing(run).values() if v["means"] == "unclear" and v["version"] == version(run)]
    return dict(Counter(value(vote) for vote in [*counted(run).values(), *unclear]))
