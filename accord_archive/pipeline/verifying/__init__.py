"""Verifies an archive, a site or a proof, and has witnesses cosign it."""
