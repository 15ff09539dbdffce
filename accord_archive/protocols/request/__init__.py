"""Request: one participant asks another, with the user's leave."""
