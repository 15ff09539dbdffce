"""Council: named seats debate in rounds, and vote."""
