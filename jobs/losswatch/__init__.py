"""Says what went wrong in OpenNMT and Marian training runs, and what changed there."""
