"""Python references: compiling them to Rust, and comparing a Rust solution with them."""
