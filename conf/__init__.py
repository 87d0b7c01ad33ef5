"""Default thresholds, option tables and example configs."""
