"""Turns the constraints of a problem into an executable precondition."""
