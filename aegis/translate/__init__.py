"""Rust to Lean, through the built-in translator or Charon and Aeneas."""
