"""The steps, joined. The library API and the CLI both call these."""
