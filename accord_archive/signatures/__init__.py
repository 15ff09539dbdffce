"""Participants' own signatures: what one binds, whose key made it, and what it shows."""
