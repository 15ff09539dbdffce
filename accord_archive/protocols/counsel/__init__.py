"""Counsel: members from two vendors review a chair's proposal."""
