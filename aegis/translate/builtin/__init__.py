"""The built-in translator: typed Rust from rustc, to statements without references, to Lean."""
