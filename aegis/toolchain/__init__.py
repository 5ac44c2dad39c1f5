"""Installs the pinned tools, and runs untrusted code in a sandbox."""
