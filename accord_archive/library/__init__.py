"""The public API. `accord_archive` exports its names."""
