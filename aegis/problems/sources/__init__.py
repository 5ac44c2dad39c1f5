"""Reads problems from folders, data files and the Hub."""
