"""Holds a change to the settings and the records of its base commit."""
