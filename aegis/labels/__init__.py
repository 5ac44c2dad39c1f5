"""The refuter, the automatic prover and the judge."""
