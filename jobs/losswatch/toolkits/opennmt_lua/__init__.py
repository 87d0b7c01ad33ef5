"""Lua OpenNMT."""
