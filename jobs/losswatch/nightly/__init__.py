"""Running unattended: one night's work, and an ingest that repeats."""
