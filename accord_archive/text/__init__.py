"""Helpers for plain strings: display, file names and JSON."""
