"""Passes over the Python source, before any type is known."""
