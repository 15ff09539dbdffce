"""Accord: blind drafts, one resolution, and signatures on its current version."""
