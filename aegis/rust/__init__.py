"""Rust source syntax, and compiling and running a solution."""
