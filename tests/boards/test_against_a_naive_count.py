"""The product's count is compared with an independent, naive one, on seeded random runs.

Set ACCORD_ARCHIVE_RANDOM_RUNS to try more runs than the default.
"""

import os
from collections import Counter

from support import json_lines, only_run
from support import naive_count as naive
from support import random_boards as generate

SEEDS = range(int(os.environ.get("ACCORD_ARCHIVE_RANDOM_RUNS", "300")))


def final_ballot(report):
    """Return the winner and the tally of a report's only item, with the tally's keys in lower case."""
    (item,) = report["items"] or [{"winner": None, "tally": {}}]
    return item["winner"], {value.lower(): votes for value, votes in item["tally"].items() if votes}


def assert_none(failures):
    """Fail with the number of failures and the shortest run among them."""
    if failures:
        seed, problem, run = min(failures, key=lambda failure: len(failure[2]))
        raise AssertionError(f"{len(failures)} runs fail. In seed {seed}, {problem}:\n{json_lines(run)}")


def assert_alike(read, count, is_allowed=lambda found, run: False):
    """Fail unless what is read from each run's report equals what the naive count makes of the run."""
    failures = []
    for seed in SEEDS:
        run = generate.board(seed)
        found, expected = read(only_run(run)), count(run)
        if found != expected and not is_allowed(found, run):
            failures.append((seed, f"the product gives {found} and the naive count {expected}", run))
    assert_none(failures)


def with_a_block(run):
    """Yield a copy of a run for each approval that stands at the claim or at the end, made a block."""
    events = naive.annotated(run)
    (claim,) = naive.of_type(events, "claim")
    votes = [*naive.standing(events).values(), *naive.standing(naive.before(events, claim)).values()]
    for line in sorted({vote["line"] for vote in votes if vote["means"] in naive.IN_FAVOUR}):
        yield [*run[:line], run[line] | {"option": "block"}, *run[line + 1 :]]


def test_the_runs_reach_every_status():
    statuses = Counter(only_run(generate.board(seed))["status"] for seed in SEEDS)
    for status in ("confirmed", "open", "breach", "unconfirmed"):
        assert statuses[status] > len(SEEDS) / 25, statuses


def test_the_status_is_that_of_the_naive_count():
    def claims_less(found, run):
        return found == "unconfirmed" and naive.is_left_open(run)

    assert_alike(lambda report: report["status"], naive.status, claims_less)


def test_the_tally_is_that_of_the_naive_count():
    assert_alike(lambda report: final_ballot(report)[1], naive.tally)


def test_a_board_and_a_council_count_a_choice_alike():
    failures, winners = [], set()
    for seed in SEEDS:
        events = generate.choice_ballot(seed)
        counts = naive.tally([generate.header("board"), *events])
        events.append({"type": "tally", "counts": {option.upper(): n for option, n in counts.items()}})
        events.append({"type": "resolution", "option": max(counts, key=counts.get, default="a").upper()})
        board = final_ballot(only_run([generate.header("board"), *events]))
        council = final_ballot(only_run([generate.header("council"), *events]))
        winners.add(board[0])
        if board != council:
            failures.append((seed, f"a board gives {board} and a council {council}", events))
    assert_none(failures)
    assert winners == {None, *generate.OPTIONS}


def test_a_block_never_gets_a_motion_approved():
    failures, tried = [], 0
    for seed in SEEDS:
        run = generate.motion(seed)
        if only_run(run)["status"] == "confirmed":
            continue
        for blocked in with_a_block(run):
            tried += 1
            if only_run(blocked)["status"] == "confirmed":
                failures.append((seed, "a block in place of an approval confirms the motion", blocked))
    assert_none(failures)
    assert tried > len(SEEDS) / 4
