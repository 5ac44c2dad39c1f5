"""Records, value types, the spec language and input generation."""
