"""Marian, 0.9 to 1.12."""
