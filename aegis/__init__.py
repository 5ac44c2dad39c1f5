"""Verification tasks over real Rust code, labelled by the Lean kernel."""
