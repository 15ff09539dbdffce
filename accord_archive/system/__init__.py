"""Files, locks and worker processes. This package knows nothing about decisions."""
