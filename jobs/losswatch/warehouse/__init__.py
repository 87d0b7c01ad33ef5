"""Parquet files under one manifest: their schema, how they are committed and how they are read."""

from losswatch.platforms import require_supported

require_supported()
