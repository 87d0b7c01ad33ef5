"""Eole, which grew out of OpenNMT-py and prints most of the same lines."""
