"""Mechanical rewrites of the Rust that Aeneas fails on. Each keeps the meaning and the order of evaluation."""
