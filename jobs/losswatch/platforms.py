"""losswatch needs POSIX file locks, which Linux and macOS have."""

from importlib.util import find_spec

from losswatch.errors import UsageError

IS_SUPPORTED = find_spec("fcntl") is not None


def require_supported() -> None:
    if not IS_SUPPORTED:
        raise UsageError("Windows is not supported. Install losswatch inside WSL, which `wsl --install` sets up.")
