"""What the functions of Rust's standard library mean, one row each."""
