"""Gets a reading of a Markdown record written."""
