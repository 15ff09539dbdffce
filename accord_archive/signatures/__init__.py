"""Members' own signatures: what one covers, whose key made it, and what it shows."""
