"""Work off the GUI thread, and the one crossing back to it.

Every job has an owner, usually the widget that asked. Callbacks run on the GUI thread, and only
while the owner lives. The work itself must not touch a widget.
"""

import gc
import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, Generic, TypedDict, TypeVar, Unpack

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from workbench.bench.scheduling import Work
from workbench.progress import CancelledError

T = TypeVar("T")

log = logging.getLogger(__name__)


class Callbacks(TypedDict, total=False):
    """What else a job can tell its owner. Without `failed`, the window shows the error."""

    failed: Callable[[Exception], object]
    cancelled: Callable[[], object]
    progress: Callable[[int, int, str], object]
    # Runs first, however the job ended: the place to enable a button again.
    ended: Callable[[], object]


class Job:
    """Work that was asked for. It ends as done, failed or cancelled, once."""

    future: Future[Any]

    def __init__(
        self, owner: QObject, done: Callable[[Any], object] | None, callbacks: Callbacks
    ) -> None:
        self.owner = owner
        self.done = done
        self.callbacks = callbacks
        self.stopping = threading.Event()

    def cancel(self) -> None:
        """Stop the work at its next report of progress. If it finishes first, it is done."""
        self.stopping.set()


class Jobs(QObject):
    """Runs the window's work. Only `post` and a `mailbox` may be called from other threads."""

    unhandled = Signal(object)
    _posted = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(thread_name_prefix="job")
        self._jobs: set[Job] = set()
        self._workers: set[SerialWorker] = set()
        self._mail: deque[tuple[QObject, Callable[[], object]]] = deque()
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        """Whether any job has yet to tell its owner how it ended."""
        return bool(self._jobs)

    def runs_for(self, owner: QObject) -> bool:
        return any(job.owner is owner for job in self._jobs)

    def run(
        self,
        owner: QObject,
        work: Work[T],
        done: Callable[[T], object] | None = None,
        **callbacks: Unpack[Callbacks],
    ) -> Job:
        """Call `work(progress)` on another thread, then `done(result)` on this one."""
        return self._start(self._pool, Job(owner, done, callbacks), work)

    def post(self, owner: QObject, call: Callable[[], object]) -> None:
        """Have `call` made on the GUI thread."""
        self._mail.append((owner, call))
        self._posted.emit()

    def mailbox(self, owner: QObject, show: Callable[[T], object]) -> Callable[[T], None]:
        """Give a function that any thread may feed; `show` gets only the newest value."""
        box: list[T] = []
        lock = threading.Lock()

        def take() -> None:
            with lock:
                value = box.pop()
            show(value)

        def put(value: T) -> None:
            with lock:
                was_empty = not box
                box[:] = [value]
            if was_empty:
                self.post(owner, take)

        return put

    def stop(self) -> None:
        """Cancel everything and wait until no thread is left. No callback follows."""
        for job in self._jobs:
            job.cancel()
        for worker in list(self._workers):
            worker.close()
        self._pool.shutdown()
        self._pool = ThreadPoolExecutor(thread_name_prefix="job")
        self._jobs.clear()
        self._mail.clear()

    def _start(self, executor: ThreadPoolExecutor, job: Job, work: Work[Any]) -> Job:
        watch = job.callbacks.get("progress")
        tell: Callable[[tuple[int, int, str]], None] | None = None
        if watch:
            tell = self.mailbox(job.owner, lambda step: watch(*step))

        def check() -> None:
            if job.stopping.is_set() or not isValid(job.owner):
                raise CancelledError

        def progress(done: int, total: int, stage: str) -> None:
            check()
            if tell:
                tell((done, total, stage))

        def perform() -> Any:
            check()
            return work(progress)

        job.future = executor.submit(perform)
        self._jobs.add(job)
        job.future.add_done_callback(lambda _: self.post(self, partial(self._finish, job)))
        return job

    def _deliver(self) -> None:
        if self._mail:
            owner, call = self._mail.popleft()
            if isValid(owner):
                call()

    def _finish(self, job: Job) -> None:
        self._jobs.discard(job)
        error = job.future.exception()
        alive = isValid(job.owner)
        if alive and "ended" in job.callbacks:
            job.callbacks["ended"]()
        if error is None:
            if alive and job.done:
                job.done(job.future.result())
        elif isinstance(error, CancelledError):
            if alive and "cancelled" in job.callbacks:
                job.callbacks["cancelled"]()
        elif alive and "failed" in job.callbacks and isinstance(error, Exception):
            log.warning("A job failed", exc_info=error)
            job.callbacks["failed"](error)
        else:
            self.unhandled.emit(error)


class SerialWorker:
    """One thread that does its jobs in order, for an instrument that can do one thing at a time.

    `release` is the thread's last act, however it is closed: switch off the lamp, free the port.
    """

    def __init__(
        self, jobs: Jobs, owner: QObject, release: Callable[[], object] | None = None
    ) -> None:
        self._jobs = jobs
        self._owner = owner
        self._release = release
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="instrument")
        self._started: list[Job] = []
        jobs._workers.add(self)
        owner.destroyed.connect(lambda: self.close())

    def run(
        self,
        work: Work[T],
        done: Callable[[T], object] | None = None,
        **callbacks: Unpack[Callbacks],
    ) -> Job:
        """As `Jobs.run`, after the jobs already asked of this worker."""
        job = self._jobs._start(self._thread, Job(self._owner, done, callbacks), work)
        self._started = [*(old for old in self._started if not old.future.done()), job]
        return job

    def close(self) -> None:
        """Cancel this worker's jobs, release its instrument and wait for its thread."""
        if self not in self._jobs._workers:
            return
        self._jobs._workers.remove(self)
        for job in self._started:
            job.cancel()
        released = self._thread.submit(self._release or (lambda: None))
        self._thread.shutdown()
        if error := released.exception():
            log.error("An instrument could not be released", exc_info=error)


class NewestWorker(Generic[T]):
    """Computes for a live view: while one request runs, only the newest of the rest is kept."""

    def __init__(
        self,
        jobs: Jobs,
        owner: QObject,
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        callbacks = Callbacks(ended=self._next)
        if failed:
            callbacks["failed"] = failed
        self._start = partial(jobs.run, owner, done=done, **callbacks)
        self._waiting: Work[T] | None = None
        self._running = False

    def run(self, work: Work[T]) -> None:
        """Do `work` next, in place of any request that has not begun."""
        self._waiting = work
        if not self._running:
            self._next()

    def _next(self) -> None:
        work, self._waiting = self._waiting, None
        self._running = work is not None
        if work:
            self._start(work)


def collect_garbage_on_gui_thread(app: QObject) -> None:
    """Python collects cycles on whichever thread allocates; a Qt object freed there crashes."""

    def collect() -> None:
        counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
        due = [age for age, (count, threshold) in enumerate(counts) if count > threshold]
        if due:
            gc.collect(max(due))

    gc.disable()
    timer = QTimer(app)
    timer.timeout.connect(collect)
    timer.start(250)
