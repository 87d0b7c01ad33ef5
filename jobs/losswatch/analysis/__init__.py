"""Questions that the front ends ask of the public tables."""
