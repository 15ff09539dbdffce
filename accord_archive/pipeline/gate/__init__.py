"""The CI gate, which checks a change against the settings and records of its base commit."""
