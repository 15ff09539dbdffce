# A governance site to copy: hand-written pages in site/, and the records from the plugin.
# Run `make demo` for an archive, then `mkdocs serve`.
site_name: Example governance
docs_dir: site
site_dir: build/governance

theme:
  name: material
  font: false
  features: [navigation.tabs]
  palette:
    - media: "(prefers-color-scheme: light)"
      primary: black
    - media: "(prefers-color-scheme: dark)"
      primary: black
      scheme: slate

nav:
  - Home: index.md
  - How we decide: how-we-decide.md

plugins:
  - accord-archive:
      archive: !ENV [ARCHIVE, build/demo/archive]
      title: Records
