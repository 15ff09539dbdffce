"""The texts of a decide run, wherever they were kept: a journal, a host's log, or a saved result."""
