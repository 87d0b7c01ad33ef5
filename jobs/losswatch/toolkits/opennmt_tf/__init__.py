"""OpenNMT-tf, 1.x and 2.x."""
