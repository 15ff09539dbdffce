"""The site. A page is made only from a sealed record, and logged text never passes through MkDocs."""
