"""Appends to a run log while the run goes on, and checks each step at once."""
