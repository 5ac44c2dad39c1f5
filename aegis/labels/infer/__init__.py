"""Infers invariants and measures, and writes them out as a proof."""
