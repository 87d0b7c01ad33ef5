"""Runs the SQL: models, detectors, config rules and the queries of the front ends."""
