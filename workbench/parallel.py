"""Work spread over the cores. Threads, because a process pool would relaunch a bundled program."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from workbench.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each thread may hold a decoded photo or a copy of the training data.
_MOST_THREADS = 8
_MEMORY_BYTES = 4 * 2**30
# Waking for every quick item would interrupt the workers.
_REST_S = 0.1


def in_parallel(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    progress: Progress,
    stage: str,
    bytes_each: int = 1,
) -> list[Result]:
    """Give `work`'s result for each item, in order. Cancelling waits only for the items begun.

    Fewer items run at once where each takes so many `bytes_each` that memory would run out.
    """
    from threadpoolctl import threadpool_limits

    progress(0, len(items), stage)
    results = []
    pool = ThreadPoolExecutor(min(_cores(), _MOST_THREADS, max(_MEMORY_BYTES // bytes_each, 1)))
    # The cores are already shared out, so the matrix library must not share them again.
    with threadpool_limits(1 if len(items) > 1 else None):
        try:
            futures = [pool.submit(work, item) for item in items]
            for future in futures:
                if not future.done():
                    wait(futures[-1:], _REST_S)
                results.append(future.result())
                progress(len(results), len(items), stage)
        finally:
            pool.shutdown(cancel_futures=True)
    return results


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
