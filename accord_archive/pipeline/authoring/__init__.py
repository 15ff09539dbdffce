"""Produces a reading of a Markdown record, as a draft or through a model."""
