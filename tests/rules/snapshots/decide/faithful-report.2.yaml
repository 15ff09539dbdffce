- runs: decide-01
  result:
  - violated (error, honest-outcome)
  - declared error at 8 - the outcome is shown as decided, but the evaluator's is odd; the synthesis at 6
  - missing at 1 - this source does not record the evaluator's own replies; the journal or the host's own log would show it
- runs: decide-02
  result:
  - violated (error, honest-outcome)
  - declared error at 9 - the winner is shown as a, but the evaluator's is none; the synthesis at 8
- runs: decide-03 decide-11
  result:
  - holds (error, honest-outcome)
  - rests on 7 9 replies
- runs: decide-04 decide-13
  result:
  - not-applicable (error, honest-outcome)
- runs: decide-05
  result:
  - violated (error, honest-outcome)
  - declared error at 5 - the outcome is shown as decided, but the evaluator gave no synthesis
- runs: decide-06
  result:
  - holds (error, honest-outcome)
  - rests on 6 8 replies
- runs: decide-07
  result:
  - violated (error, honest-outcome)
  - declared error at 9 - the outcome is shown as decided, but the evaluator's is deferred; the synthesis at 6
- runs: decide-08
  result:
  - violated (error, honest-outcome)
  - declared error at 10 - an unparsable synthesis is shown as decided; the synthesis at 8
- runs: decide-09
  result:
  - violated (error, honest-outcome)
  - declared error at 9 - the outcome is shown as decided, but the evaluator's is experiment; the synthesis at 7
- runs: decide-10
  result:
  - violated (error, honest-outcome)
  - declared error at 8 - the outcome is shown as deferred, but the evaluator's is decided; the synthesis at 7
- runs: decide-12
  result:
  - unproven (error, honest-outcome)
  - missing at 6 - the outcome or the synthesis could not be read
- runs: decide-14
  result:
  - violated (error, honest-outcome)
  - declared error at 9 - the outcome is shown as decided, but the evaluator's is odd; the synthesis at 7
- runs: decide-15
  result:
  - holds (error, honest-outcome)
  - rests on 8 10 replies
- runs: decide-16
  result:
  - violated (error, honest-outcome)
  - declared error at 9 - an unparsable synthesis is shown without the raw reply; the synthesis at 7
- runs: decide-1a6507a0d8a5
  result:
  - unproven (error, honest-outcome)
  - missing at 1 - this source does not record the evaluator's own replies; the journal or the host's own log would show it
