"""Belt mode: frames are graded as they come, and a relay diverts the chosen classes."""

from __future__ import annotations

import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from instruments.camera.stream import Frame, Stream
from instruments.errors import Problem
from instruments.files.photos import encode_bmp
from instruments.lighting.lamp import Lamp
from instruments.readings import Photo, References, Region
from workbench.samples import Sample
from workbench.verdicts import Cause, Status, Verdict

if TYPE_CHECKING:
    from workbench.models.model import Model

LATE_S = 0.02
"""A pulse that starts later than this after its time is counted as late."""
KEPT_GAPS = 500

_WAIT_S = 0.2
# On Windows a lock's time-out runs on to the next 15.6 ms tick, while `time.sleep` is exact.
_LAST_STRETCH_S = 0.02
_RATE_WINDOW_S = 5.0


@dataclass(frozen=True)
class Sorting:
    """Which frames are diverted, and when: `delay_s` after the frame arrived, for `pulse_s`.

    Borderline and unfamiliar frames are diverted with `doubtful`, whatever their best guess.
    """

    classes: frozenset[str] = frozenset()
    doubtful: bool = False
    delay_s: float = 0.5
    pulse_s: float = 0.1
    channel: int = 2

    def diverts(self, verdict: Verdict) -> bool:
        if verdict.status is Status.GRADED:
            return verdict.grade in self.classes
        return self.doubtful and verdict.status is not Status.REFUSED


@dataclass(frozen=True)
class Gap:
    """A run of ungraded frames, counted from the belt's start. With no cause they were missed."""

    first: int
    last: int
    after_s: float
    cause: Cause | None


@dataclass(frozen=True)
class Tally:
    """The run so far. Each of its `frames` is in `grades`, `doubtful`, `refused` or `missed`."""

    frames: int = 0
    grades: Counter[str] = field(default_factory=Counter)
    doubtful: int = 0
    refused: int = 0
    missed: int = 0
    gaps: tuple[Gap, ...] = ()
    """The last `KEPT_GAPS` of them."""
    frames_per_s: float = 0.0
    """Frames that were given a grade or a doubt, over the last few seconds."""
    pulses: int = 0
    late_pulses: int = 0
    verdict: Verdict | None = None


class Ejector:
    """Closes a relay at set times, on a thread of its own. Pulses that overlap run together.

    A late pulse still ends on time, since by then other material is passing the gate.
    """

    def __init__(self, relay: Lamp, channel: int) -> None:
        self.pulses = self.late_pulses = 0
        self.problem: Problem | None = None
        self._switch: Callable[[bool], None] = lambda on: relay.switch_channel(channel, on)
        self._switch(False)
        self._due: deque[tuple[float, float]] = deque()
        self._changed = threading.Condition()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="ejector", daemon=True)
        self._thread.start()

    def schedule(self, start_s: float, end_s: float) -> None:
        """Ask for a pulse by `time.perf_counter`, no earlier than those asked for before."""
        with self._changed:
            self._due.append((start_s, end_s))
            self._changed.notify()

    def close(self) -> None:
        """Drop the pulses still to come, and return once the relay is off."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join()

    def _run(self) -> None:
        try:
            try:
                self._keep_time()
            finally:
                self._switch(False)
        except Problem as problem:
            self.problem = problem

    def _keep_time(self) -> None:
        on, off_s = False, 0.0
        while True:
            with self._changed:
                if self._closing:
                    return
                now_s = time.perf_counter()
                while self._due and self._due[0][0] <= now_s:
                    start_s, off_s = self._due.popleft()
                    self.pulses += now_s < off_s
                    self.late_pulses += now_s > min(start_s + LATE_S, off_s)
                next_s = self._due[0][0] if self._due else now_s + _WAIT_S
                wait_s = (min(next_s, off_s) if on else next_s) - now_s
                steady = on == (now_s < off_s)
                if steady and wait_s > _LAST_STRETCH_S:
                    self._changed.wait(wait_s - _LAST_STRETCH_S)
                    continue
            if steady:
                time.sleep(wait_s)
            else:
                on = not on
                self._switch(on)


class Belt:
    """Grades the newest frame again and again until stopped. It outlasts an unplugged camera.

    Any thread may read `tally`, and `failure`, which is set if the run has ended by itself.
    """

    def __init__(
        self,
        stream: Stream,
        model: Model,
        sorting: Sorting,
        relay: Lamp | None = None,
        region: Region | None = None,
        references: References | None = None,
    ) -> None:
        self.stream = stream
        self.failure: Exception | None = None
        self._model, self._sorting = model, sorting
        self._region, self._references = region, references
        self._ejector = Ejector(relay, sorting.channel) if relay else None
        self._tally = Tally()
        self._started_s = time.perf_counter()
        self._graded_at_s: deque[float] = deque()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="belt", daemon=True)
        self._thread.start()

    @property
    def tally(self) -> Tally:
        tally, ejector = self._tally, self._ejector
        if ejector:
            return replace(tally, pulses=ejector.pulses, late_pulses=ejector.late_pulses)
        return tally

    def stop(self) -> None:
        """Return once grading has ended and the relay is off."""
        self._stopping.set()
        if self._ejector:
            self._ejector.close()
        self._thread.join()

    def _run(self) -> None:
        try:
            self._grade_until_stopped()
        except Exception as error:  # noqa: BLE001
            self.failure = error
        finally:
            if self._ejector:
                self._ejector.close()
                self.failure = self.failure or self._ejector.problem

    def _grade_until_stopped(self) -> None:
        last = 0
        while not (self._stopping.is_set() or (self._ejector and self._ejector.problem)):
            try:
                frame = self.stream.next_frame(last, _WAIT_S)
            except Problem:  # The stream says why, and picks the camera up again.
                self._tally = replace(self._tally, frames_per_s=self._rate())
                self._stopping.wait(_WAIT_S if self.stream.problem else 0)
                continue
            verdict = self._grade(frame)
            if self._ejector and self._sorting.diverts(verdict):
                start_s = frame.time_s + self._sorting.delay_s
                self._ejector.schedule(start_s, start_s + self._sorting.pulse_s)
            self._count(verdict, frame.number - last - 1 if last else 0, frame.time_s)
            last = frame.number

    def _grade(self, frame: Frame) -> Verdict:
        content = encode_bmp(frame.pixels)
        photo = Photo("frame", content, frame.origin, self._region, self._references)
        return self._model.grade(Sample(photo.name, (photo,)))

    def _count(self, verdict: Verdict, missed: int, time_s: float) -> None:
        old, after_s = self._tally, max(time_s - self._started_s, 0)
        number, gaps = old.frames + missed + 1, old.gaps
        refused, graded = (verdict.status is each for each in (Status.REFUSED, Status.GRADED))
        if missed:
            gaps = _extended(gaps, Gap(old.frames + 1, number - 1, after_s, None))
        if refused:
            gaps = _extended(gaps, Gap(number, number, after_s, verdict.cause))
        else:
            self._graded_at_s.append(time.perf_counter())
        self._tally = Tally(
            frames=number,
            grades=old.grades + Counter([verdict.grade] if graded else []),
            doubtful=old.doubtful + (not graded and not refused),
            refused=old.refused + refused,
            missed=old.missed + missed,
            gaps=gaps,
            frames_per_s=self._rate(),
            verdict=verdict,
        )

    def _rate(self) -> float:
        now_s, times_s = time.perf_counter(), self._graded_at_s
        while times_s and times_s[0] < now_s - _RATE_WINDOW_S:
            times_s.popleft()
        return len(times_s) / min(max(now_s - self._started_s, 1), _RATE_WINDOW_S)


def _extended(gaps: tuple[Gap, ...], gap: Gap) -> tuple[Gap, ...]:
    if gaps and (gaps[-1].last + 1, gaps[-1].cause) == (gap.first, gap.cause):
        return *gaps[:-1], replace(gaps[-1], last=gap.last)
    return *gaps[1 - KEPT_GAPS :], gap
