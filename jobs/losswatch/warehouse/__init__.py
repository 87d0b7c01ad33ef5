"""Parquet files under one manifest: their schema, how they are committed and how they are read."""
