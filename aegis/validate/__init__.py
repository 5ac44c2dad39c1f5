"""Tests Rust against a problem's examples, and Lean against Rust."""
