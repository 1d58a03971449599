import queue
import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest

from instruments.camera.stream import Frame
from instruments.errors import Fault, InstrumentProblem
from instruments.files.photos import load_pixels
from instruments.lighting.lcus import LcusRelay
from instruments.lighting.simulators import LcusSimulator
from instruments.readings import Origin
from instruments.simulated_link import Mishap, SimulatedLink
from workbench.bench.camera import belt as belt_module
from workbench.bench.camera.belt import KEPT_GAPS, Belt, Ejector, Sorting
from workbench.verdicts import Cause, Status, Verdict

VERDICTS = [
    Verdict(Status.GRADED, "High"),
    Verdict(Status.GRADED, "Low"),
    Verdict(Status.BORDERLINE, "Low"),
    Verdict(Status.UNFAMILIAR, "High"),
    Verdict(Status.REFUSED, cause=Cause.EMPTY),
]
HIGH, LOW, BORDERLINE, UNFAMILIAR, EMPTY, STALL, FAULTY = range(7)


class Line:
    """Scripted frames, a model that reads its answer from their pixels, and a simulated relay."""

    problem = None

    def __init__(self, **sorting):
        self.frames, self.released = queue.Queue(), threading.Event()
        self.board = LcusSimulator()
        self.link = SimulatedLink(self.board)
        self.relay = LcusRelay(self.link, None)
        model = SimpleNamespace(grade=self._grade)
        self.belt = Belt(self, model, Sorting(frozenset({"Low"}), **sorting), self.relay)

    def send(self, number, code, age_s=0.0):
        pixels = np.full((2, 3, 3), code, np.uint8)
        self.frames.put(Frame(number, time.perf_counter() - age_s, pixels, Origin()))

    def next_frame(self, after, timeout_s):
        try:
            return self.frames.get(timeout=0.01)
        except queue.Empty:
            raise InstrumentProblem(Fault.SILENT, "No frame.") from None

    def _grade(self, sample):
        code = load_pixels(sample.photos[0]).max()
        if code == STALL:
            self.released.wait()
            code = HIGH
        return VERDICTS[code]


@pytest.fixture
def line():
    lines = []
    yield lambda **sorting: lines.append(Line(**sorting)) or lines[-1]
    for each in lines:
        each.released.set()
        each.belt.stop()
        each.relay.close()


def until(condition):
    deadline = time.perf_counter() + 20
    while not condition():
        assert time.perf_counter() < deadline
        time.sleep(0.002)


@pytest.mark.parametrize(
    ("doubtful", "diverted"), [(False, [LOW]), (True, [LOW, BORDERLINE, UNFAMILIAR])]
)
def test_a_guess_is_diverted_only_as_a_doubt(doubtful, diverted):
    sorting = Sorting(frozenset({"Low"}), doubtful)
    assert [code for code, each in enumerate(VERDICTS) if sorting.diverts(each)] == diverted


def test_every_frame_is_accounted_for(line):
    line = line()
    for number, code in [(41, HIGH), (45, LOW), (46, EMPTY), (47, EMPTY), (49, BORDERLINE)]:
        line.send(number, code)
    until(lambda: line.belt.tally.frames == 9)
    tally = line.belt.tally
    assert tally.grades == {"High": 1, "Low": 1}
    assert (tally.doubtful, tally.refused, tally.missed) == (1, 2, 4)
    gaps = [(gap.first, gap.last, gap.cause) for gap in tally.gaps]
    assert gaps == [(2, 4, None), (6, 7, Cause.EMPTY), (8, 8, None)]


def test_the_list_of_gaps_is_bounded_and_the_count_is_not(line):
    line, count = line(), KEPT_GAPS + 20
    for number in range(count + 1):
        line.send(2 * number + 1, HIGH)
    until(lambda: line.belt.tally.missed == count)
    assert len(line.belt.tally.gaps) == KEPT_GAPS


def test_a_pulse_waits_for_its_delay_and_not_for_grading(line):
    line, sent_s = line(delay_s=0.2, pulse_s=60), time.perf_counter()
    line.send(1, LOW)
    line.send(2, STALL)
    until(lambda: line.board.on[2])
    assert time.perf_counter() - sent_s >= 0.2
    assert line.belt.tally.frames == 1
    line.released.set()
    line.belt.stop()
    assert not line.board.on[2]


def test_a_late_pulse_ends_on_time_and_one_wholly_past_is_not_given(line):
    line = line(delay_s=1, pulse_s=60)
    line.send(1, LOW, age_s=100)
    until(lambda: line.belt.tally.late_pulses == 1)
    assert (line.belt.tally.pulses, line.board.closings[2]) == (0, 0)
    line.send(2, LOW, age_s=60.4)
    until(lambda: line.board.closings[2] == 1 and not line.board.on[2])
    assert (line.belt.tally.pulses, line.belt.tally.late_pulses) == (1, 2)


def test_overlapping_pulses_run_together(line):
    line = line(delay_s=0, pulse_s=60)
    for number in (1, 2, 3):
        line.send(number, LOW)
    until(lambda: line.belt.tally.pulses == 3 and line.board.on[2])
    assert line.board.closings[2] == 1


def test_the_relay_goes_off_when_grading_fails(line):
    line = line(delay_s=0, pulse_s=60)
    line.send(1, LOW)
    until(lambda: line.board.on[2])
    line.send(2, FAULTY)
    until(lambda: not line.board.on[2])
    assert isinstance(line.belt.failure, IndexError)


def test_a_lost_relay_ends_the_run(line):
    line = line(delay_s=0, pulse_s=60)
    line.link.inject(Mishap.PULLED_CABLE)
    line.send(1, LOW)
    until(lambda: line.belt.failure)
    assert line.belt.failure.fault is Fault.DISCONNECTED


class WindowsTime:
    """Time that passes only by waiting, as under Python 3.11 on Windows.

    `monotonic` and a lock's time-out go by ticks, and `perf_counter` and `sleep` are exact.
    """

    TICK_S = 1 / 64

    def __init__(self):
        self.now_s = 0.0

    def perf_counter(self):
        return self.now_s

    def monotonic(self):
        return self.now_s // self.TICK_S * self.TICK_S

    def sleep(self, seconds):
        self.now_s += seconds + 1e-6

    def wait(self, seconds):
        self.now_s = ((self.now_s + seconds) // self.TICK_S + 1) * self.TICK_S


def test_pulses_keep_time_between_the_ticks_of_windows(monkeypatch):
    clock, switched = WindowsTime(), queue.Queue()
    monkeypatch.setattr(belt_module, "time", clock)
    relay = SimpleNamespace(switch_channel=lambda _, on: switched.put((on, clock.now_s)))
    ejector = Ejector(relay, 2)
    with ejector._changed:
        wait = ejector._changed.wait
        ejector._changed.wait = lambda s: clock.wait(s) if clock.now_s < 0.6 else wait(s)
        ejector.schedule(0.503, 0.511)
    try:
        edges = [switched.get(timeout=5) for _ in range(3)][1:]
    finally:
        ejector.close()
    assert edges == [
        (True, pytest.approx(0.503, abs=1e-3)),
        (False, pytest.approx(0.511, abs=1e-3)),
    ]
