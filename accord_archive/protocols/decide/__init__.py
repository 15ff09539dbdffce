"""Decide: an outside evaluator weighs a closed set of options."""
