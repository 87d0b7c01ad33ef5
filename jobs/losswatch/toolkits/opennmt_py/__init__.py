"""OpenNMT-py, 0.1 to 3.5."""
