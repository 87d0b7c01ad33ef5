"""Failures that reach the user as one message, with no traceback."""


class LosswatchError(Exception):
    """The job failed. The message names the file, the cause and what to try."""

    exit_status = 3


class UsageError(LosswatchError):
    """The command, its options or its config are wrong."""

    exit_status = 2


class UnreadableFileError(LosswatchError):
    """One input file cannot be read. It is listed in `files` with this reason, and the others load."""
