"""Lowers typed Rust to statements over plain variables. References, closures and iterators do not survive it."""
