"""Failures that reach the user as one message, with no traceback."""


class LosswatchError(Exception):
    """The job failed. The message names the file, the cause and what to try. Each argument is a line."""

    exit_status = 3

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


class UsageError(LosswatchError):
    """The command, its options or its config are wrong."""

    exit_status = 2


class UnreadableFileError(LosswatchError):
    """One input file cannot be read. It is listed in `files` with this reason, and the others load."""
