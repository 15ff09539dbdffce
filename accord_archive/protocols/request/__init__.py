"""Request: one member asks another, with the user's permission."""
