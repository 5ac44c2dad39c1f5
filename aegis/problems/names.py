"""How the names of a statement or a Python solution are spelt in Rust."""

import re


def snake_case(name: str) -> str:
    """`maxSumBST` becomes `max_sum_bst`, and `is_Power_Of_Two` becomes `is_power_of_two`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", "_", name).lower()
