"""Speed as a ratio to a baseline measured in the same run, so that the machine cancels out."""

import time


def best_seconds(work, repeats=5, clock=time.process_time):
    """Time `work()` at its fastest, after a run that warms the caches.

    CPU time ignores a busy neighbour; pass `time.perf_counter` for work on several threads.
    """
    work()
    seconds = []
    for _ in range(repeats):
        start = clock()
        work()
        seconds.append(clock() - start)
    return min(seconds)


def assert_faster(name, baseline_s, ours_s, target):
    """Print how many times as fast as the baseline the work is, and hold it to the target."""
    ratio = baseline_s / ours_s
    print(
        f"\n{name}: {ours_s * 1e3:.2f} ms against {baseline_s * 1e3:.2f} ms, "
        f"{ratio:.2f} times as fast (target {target:g})"
    )
    assert ratio >= target
