"""Works on plain strings: for display, for file names, and as JSON."""
