"""Sources of problems, their constraints, and the solvers that produce Rust."""
