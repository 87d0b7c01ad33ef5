"""The HTML report, and the small charts that the dashboard shares with it."""
