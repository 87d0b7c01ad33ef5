"""Judges a config as its trainer would: by the catalogue of its options, and by what it refuses or ignores."""
