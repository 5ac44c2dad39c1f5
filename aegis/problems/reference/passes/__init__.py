"""Passes over the typed Rust tree, and its printer."""
