"""Files, locks and worker processes. Nothing here knows of decisions."""
