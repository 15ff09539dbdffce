"""How a protocol and its rules are written and run, and the rules that hold for every log."""
