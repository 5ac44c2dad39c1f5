"""The Lean library, warm workers, evaluation and the trusted kernel check."""
