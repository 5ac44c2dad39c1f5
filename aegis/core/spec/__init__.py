"""The spec language, in which constraints and statements are data."""
