- id: accord-archive
  name: Check decision logs
  description: Check multi-agent decision logs against their protocol.
  entry: accord-archive check --quiet --allow-empty
  language: python
  # A run may be a whole folder, so the changed files alone would not do.
  pass_filenames: false
  # Nor would their names: a mapping may read any file, and a deleted one is never listed.
  always_run: true
