"""The run log: typed events, and what a source can show."""
