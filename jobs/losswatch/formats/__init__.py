"""What each toolkit writes: bytes in, Arrow rows out, one file at a time."""
