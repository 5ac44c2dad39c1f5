"""Rechecks a dataset's labels with checkers that share no code with the judge."""
