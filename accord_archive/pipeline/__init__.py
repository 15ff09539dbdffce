"""Joins the steps of reading, checking, sealing and publishing, for the library and the CLI."""
