"""A label's tier, from what it took to settle the statement. `docs/labels.md` has the table."""

from aegis.labels.refute.search import Counterexample


def of_refutation(found: Counterexample) -> str:
    """By the share of the search's runs that broke the statement."""
    if found.broken * 10 >= found.tried:
        return "easy"
    return "medium" if found.broken * 100 >= found.tried else "hard"


def of_proof(proof: str) -> str:
    """By the lemmas that the proof needs, one for each loop or recursive function, and its length in lines."""
    lemmas, lines = proof.count("theorem ") - 1, proof.count("\n")
    if lemmas <= 1 and lines <= 28:
        return "easy"
    return "medium" if lemmas <= 2 and lines <= 60 else "hard"
