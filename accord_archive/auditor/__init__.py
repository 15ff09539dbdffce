"""The auditor's report: one file, made from a verified archive alone."""
