"""Proposes, filters and freezes statements."""
