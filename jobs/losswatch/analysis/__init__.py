"""Runs the SQL models and detectors."""
