"""How long work reports its progress and learns that it should stop."""

from collections.abc import Callable

# Called with (done, total, what is being done). It raises `CancelledError` to stop the work.
Progress = Callable[[int, int, str], None]


class CancelledError(Exception):
    """The user stopped the work."""


def unwatched(done: int, total: int, stage: str) -> None:
    """The `Progress` of work that nobody watches."""
