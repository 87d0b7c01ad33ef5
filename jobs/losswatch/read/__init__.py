"""The read stage: from the bytes of one file to raw rows."""
