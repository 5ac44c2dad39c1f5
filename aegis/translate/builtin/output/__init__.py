"""Turns statements into pure functions, and prints those as Lean."""
