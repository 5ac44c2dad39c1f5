"""Translates Rust to Lean through the user's own Charon and Aeneas."""
