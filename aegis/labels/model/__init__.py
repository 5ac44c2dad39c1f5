"""What a Lean program does, as formulas and as traces. It guides the prover, and is never believed."""
