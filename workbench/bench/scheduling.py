"""Where the bench's controllers do their slow work: on the window's threads, or in a script's own.

A controller belongs to one thread. Its methods are called there, and so are all callbacks.
"""

import sched
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Protocol, Self, TypeVar

from workbench.progress import Progress, unwatched

T = TypeVar("T")
Work = Callable[[Progress], T]

_WAIT_S = 0.005


class Worker(Protocol):
    """Does its jobs one at a time, in order."""

    def run(
        self,
        work: Work[T],
        done: Callable[[T], object] | None = None,
        *,
        failed: Callable[[Exception], object] = ...,
    ) -> object:
        """Call `work`, then `done` with its result. Without `failed`, an error is reported."""


class Scheduler(Protocol):
    """What a controller needs of its host."""

    def worker(self, release: Callable[[], object] | None = None) -> Worker:
        """Start a worker. `release` is its last act, however the host ends."""

    def run(self, work: Work[T], done: Callable[[T], object] | None = None) -> object:
        """Do work that need not wait for any other."""

    def later(self, delay_s: float, call: Callable[[], object]) -> None:
        """Make a call after a delay, and after whatever is due already."""

    def report(self, error: Exception) -> None:
        """Tell the user of an error that no controller deals with."""


class InlineScheduler:
    """Does all work on the caller's thread, for scripts, commands and tests.

    When a controller's method returns, the work that it led to is done. Errors are raised.
    """

    def __init__(self) -> None:
        self._queue = sched.scheduler()
        self._running = False
        self._releases = ExitStack()

    def worker(self, release: Callable[[], object] | None = None) -> Self:
        if release:
            self._releases.callback(release)
        return self

    def run(
        self,
        work: Work[T],
        done: Callable[[T], object] | None = None,
        *,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        def perform() -> None:
            try:
                result = work(unwatched)
            except Exception as error:  # noqa: BLE001
                (failed or self.report)(error)
            else:
                if done:
                    done(result)

        self.later(0, perform)

    def later(self, delay_s: float, call: Callable[[], object]) -> None:
        self._queue.enter(delay_s, 0, call)
        self._run_due()

    def report(self, error: Exception) -> None:
        raise error

    def wait_until(self, condition: Callable[[], object], timeout_s: float = 30) -> None:
        """Make the delayed calls, such as polling a folder, until the condition holds."""
        deadline_s = time.monotonic() + timeout_s
        while not condition():
            if time.monotonic() > deadline_s:
                raise TimeoutError
            time.sleep(_WAIT_S)
            self._run_due()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._releases.close()

    def _run_due(self) -> None:
        # Work that a callback asks for waits until the callback has returned, as on threads.
        if not self._running:
            self._running = True
            try:
                self._queue.run(blocking=False)
            finally:
                self._running = False
