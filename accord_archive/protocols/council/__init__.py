"""Council: named members debate in rounds, and vote."""
