"""Reads a program as rustc understands it."""
