import threading
import time
import weakref

import pytest
import shiboken6
from PySide6.QtCore import QObject

from instruments.errors import Problem
from workbench.ui.jobs import NewestWorker, SerialWorker


@pytest.fixture
def owner():
    return QObject()


@pytest.fixture
def settle(qtbot, jobs):
    return lambda: qtbot.waitUntil(lambda: not jobs.busy)


def endless(progress):
    while True:
        progress(1, 2, "working")
        time.sleep(0.001)


def fail(progress):
    raise Problem("no")


def test_work_runs_off_the_gui_thread_and_reports_on_it(jobs, owner, settle):
    seen = []
    jobs.run(
        owner,
        lambda _: threading.get_ident(),
        lambda worker: seen.extend([worker, threading.get_ident()]),
    )
    settle()
    assert seen[0] != seen[1] == threading.get_ident()


def test_a_failure_goes_to_its_callback_or_else_to_the_window(jobs, owner, settle):
    handled, unhandled = [], []
    jobs.unhandled.connect(unhandled.append)
    jobs.run(owner, fail, failed=handled.append)
    jobs.run(owner, fail)
    settle()
    assert [str(error) for error in handled] == [str(error) for error in unhandled] == ["no"]


def test_a_cancelled_job_ends_once(jobs, owner, settle):
    seen = []
    job = jobs.run(
        owner,
        endless,
        seen.append,
        progress=lambda *_: job.cancel(),
        ended=lambda: seen.append("ended"),
        cancelled=lambda: seen.append("cancelled"),
    )
    settle()
    assert seen == ["ended", "cancelled"]


def test_a_destroyed_owner_stops_its_work_and_hears_nothing(jobs, owner, settle):
    seen = []
    jobs.run(owner, endless, cancelled=lambda: seen.append("cancelled"))
    jobs.run(owner, lambda _: 1, seen.append).future.result()
    shiboken6.delete(owner)
    settle()
    assert not seen


@pytest.mark.parametrize("closed_by", ["stop", "owner"])
def test_closing_waits_for_the_work_then_releases_the_instrument(jobs, owner, closed_by):
    steps, begun = [], threading.Event()

    def measure(_):
        begun.set()
        time.sleep(0.05)
        steps.append("measured")

    worker = SerialWorker(jobs, owner, release=lambda: steps.append("lamp off"))
    worker.run(measure)
    worker.run(lambda _: steps.append("measured again"))
    begun.wait()
    if closed_by == "stop":
        jobs.stop()
    else:
        shiboken6.delete(owner)
    assert steps == ["measured", "lamp off"]


def test_a_live_view_skips_to_the_newest_request(jobs, owner, settle):
    shown = []
    worker = NewestWorker(jobs, owner, shown.append)
    for frame in range(50):
        worker.run(lambda _, frame=frame: frame)
    settle()
    assert shown == [0, 49]


def test_a_mailbox_shows_only_the_newest_value(jobs, owner, app):
    shown = []
    put = jobs.mailbox(owner, shown.append)
    jobs.run(owner, lambda _: [put(frame) for frame in range(100)]).future.result()
    app.processEvents()
    assert shown == [99]


def test_garbage_is_freed_on_the_gui_thread_however_much_a_job_allocates(jobs, owner, qtbot):
    freed_on = []
    garbage = QObject()
    garbage.cycle = garbage
    weakref.finalize(garbage, lambda: freed_on.append(threading.current_thread()))
    del garbage
    kept = []  # Python counts only the allocations that are still alive.
    jobs.run(owner, lambda _: kept.extend([] for _ in range(100_000))).future.result()
    qtbot.waitUntil(lambda: bool(freed_on))
    assert freed_on == [threading.main_thread()]
