"""What became of a decision, for the site and the terminal alike."""
