"""Lowers Python to the typed Rust tree, inferring types on the way."""
