"""Models, detectors, config rules and ready-made queries."""
