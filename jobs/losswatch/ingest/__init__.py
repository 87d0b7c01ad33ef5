"""Finds files, reads the new ones and commits the result."""
