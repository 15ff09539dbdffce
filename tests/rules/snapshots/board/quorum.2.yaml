- runs: any-member
  result:
  - holds (error, quorum)
  - rests on 3 ballots
- runs: author changed-motion rankings
  result:
  - holds (error, quorum)
  - rests on 4 5 6 ballots
- runs: blind
  result:
  - holds (error, quorum)
  - rests on 4 8 9 10 ballots
- runs: board-01 board-02 board-07 board-10 board-14 board-15 board-16 board-17 board-18 board-20 board-24 board-28 board-29 board-31 board-32 board-35 board-37 board-40
  result:
  - holds (error, quorum)
  - rests on 6 7 8 9 10 11 ballots
- runs: board-03
  result:
  - unproven (error, quorum)
  - missing at 14 - ?
- runs: board-04
  result:
  - violated (error, quorum)
  - declared error at 6 - item 1 was decided on 3 answers, but needs 4; a vote that was entered on a member's behalf is no answer; the outcome at 12
- runs: board-05
  result:
  - unproven (error, quorum)
  - missing at 6 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: board-06 board-12 board-13 board-25
  result:
  - holds (error, quorum)
  - rests on 6 7 9 10 11 12 ballots
- runs: board-08 board-11
  result:
  - holds (error, quorum)
  - rests on 6 8 9 10 11 ballots
- runs: board-09 board-36
  result:
  - holds (error, quorum)
  - rests on 6 7 8 9 10 ballots
- runs: board-19
  result:
  - holds (error, quorum)
  - rests on 8 9 10 11 12 13 ballots
- runs: board-21 board-33 late override waiting
  result:
  - not-applicable (error, quorum)
- runs: board-22 board-23
  result:
  - holds (error, quorum)
  - rests on 12 13 14 15 16 17 ballots
- runs: board-26
  result:
  - violated (error, quorum)
  - declared error at 6 - item 1 was decided without an answer from eli; the outcome at 12
- runs: board-27
  result:
  - violated (error, quorum)
  - declared error at 6 - item 1 was decided without an answer from eli; a vote that was entered on a member's behalf is no answer; the outcome at 14
- runs: board-30
  result:
  - holds (error, quorum)
  - rests on 6 8 9 10 11 12 ballots
- runs: board-34 board-39
  result:
  - holds (error, quorum)
  - rests on 6 7 8 9 10 11 15 16 17 18 19 ballots
- runs: board-38
  result:
  - unproven (error, quorum)
  - missing at 5 - nothing says whether cy, dee and eli had a vote; name the members
- runs: edited
  result:
  - holds (error, quorum)
  - rests on 4 6 7 ballots
- runs: late-vote
  result:
  - violated (error, quorum)
  - declared error at 3 - item 1 was decided without an answer from b and c; the outcome at 4
- runs: never-ran
  result:
  - violated (error, quorum)
  - declared error at 4 - item 1 was adopted without an answer on its wording from bot, who must be heard; the outcome at 7
- runs: own-words unanimously
  result:
  - holds (error, quorum)
  - rests on 3 4 5 ballots
- runs: signed
  result:
  - holds (error, quorum)
  - rests on 2 3 ballots
- runs: unknown-rules
  result:
  - unproven (error, quorum)
  - missing at 1 - the group's rules are unknown; give them as a charter
