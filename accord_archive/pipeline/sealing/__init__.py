"""Adds to an archive."""
