"""Reads the Lean that the translators write."""
