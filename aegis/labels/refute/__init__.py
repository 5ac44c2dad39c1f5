"""Searches for counterexamples at native speed, and writes them out as refutations."""
