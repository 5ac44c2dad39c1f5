"""The one model client: its budget, its stored replies, and Message Batches."""
