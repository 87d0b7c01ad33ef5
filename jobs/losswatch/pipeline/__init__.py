"""The stages from raw rows to the public tables, and the job that runs them."""
