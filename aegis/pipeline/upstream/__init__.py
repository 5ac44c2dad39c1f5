"""Exports statements for upstream Aeneas's own Lean library."""
