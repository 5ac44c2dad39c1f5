"""Wires the stages together: scheduling, the store, sampling and export."""
