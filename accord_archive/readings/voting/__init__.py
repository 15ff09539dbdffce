"""The checks of a reading that all voting protocols share."""
