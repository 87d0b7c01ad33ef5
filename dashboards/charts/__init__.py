"""Vega-Lite specifications. They take rows and know nothing of the warehouse."""
