"""Finds the runs that were asked for, and gives each its id, its charter and its keys."""
