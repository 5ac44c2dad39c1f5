"""What the compiler knows of Python's library: a table of idioms, and the Rust helpers that they call."""
