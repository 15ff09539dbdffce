"""Counsel: two vendors' seats review a chair's proposal."""
