"""A connection check, on a port, a simulator or the record of an earlier check."""

import logging
from collections import deque
from collections.abc import Callable

from instruments.errors import Problem
from instruments.link import Transport, open_port
from instruments.simulated_link import SimulatedLink
from instruments.transcript import Recorder, Replay
from workbench.bench.connection_check.procedures import PROCEDURES, CheckStep
from workbench.bench.connection_check.report import CheckReport, StepResult
from workbench.bench.spectrophotometer.connection import SIMULATOR

log = logging.getLogger(__name__)


class ConnectionCheck:
    """One step is `due` at a time, until the last has passed or one has failed.

    `port` is a device's path or `SIMULATOR`. The first step opens it, and the last frees it.
    """

    def __init__(
        self, instrument: str, port: str, opener: Callable[[str, int], Transport] = open_port
    ) -> None:
        if instrument not in PROCEDURES:
            raise Problem(f"There is no driver {instrument!r}, only {', '.join(PROCEDURES)}.")
        self._procedure = PROCEDURES[instrument]()
        self._opener = opener
        self._recorder: Recorder | None = None
        self._exchanges_filed = 0
        self._steps = deque([CheckStep("Open the port", self._open)])
        self.report = CheckReport(instrument=instrument, port=port, baud=self._procedure.baud)

    @property
    def due(self) -> CheckStep | None:
        return self._steps[0] if self._steps else None

    def advance(self, answer: bool = True) -> None:
        """Do the step that is due, or `answer` its question, and go on up to the next prompt."""
        while self._steps:
            step = self._steps.popleft()
            result = _attempt(step, answer)
            self.report.steps.append(result)
            self._file_exchanges()
            if not (result.passed and self._steps):
                self.report.passed = result.passed
                self.close()
            elif self._steps[0].prompt:
                return

    def close(self) -> None:
        """Give up any steps that are left, switch a lamp off and free the port."""
        self._steps.clear()
        self._procedure.resources.close()
        self._file_exchanges()

    def _open(self) -> str:
        port, procedure = self.report.port, self._procedure
        if port == SIMULATOR:
            self._recorder = Recorder(SimulatedLink(procedure.simulator()))
        else:
            self._recorder = Recorder(self._opener(port, procedure.baud))
        procedure.resources.callback(self._recorder.close)
        self._steps.extend(procedure.steps(self._recorder))
        return "Simulated" if port == SIMULATOR else f"{port} at {procedure.baud} baud, 8N1"

    def _file_exchanges(self) -> None:
        if self._recorder:
            self.report.steps[-1].exchanges += self._recorder.exchanges[self._exchanges_filed :]
            self._exchanges_filed = len(self._recorder.exchanges)


def replay(recorded: CheckReport) -> CheckReport:
    """Run today's driver against a check's bytes and answers. No port is opened."""
    exchanges = [exchange for step in recorded.steps for exchange in step.exchanges]
    answers = {step.name: step.passed for step in recorded.steps}
    check = ConnectionCheck(recorded.instrument, "The record", lambda *_: Replay(exchanges))
    while step := check.due:
        check.advance(answers.get(step.name, False))
    return check.report


def _attempt(step: CheckStep, answer: bool) -> StepResult:
    if step.action is None:
        detail = "Yes" if answer else "No. Check the port, the wiring and the lamp's power."
        return StepResult(name=step.name, passed=answer, detail=detail)
    try:
        return StepResult(name=step.name, passed=True, detail=step.action())
    except Problem as problem:
        detail = str(problem)
    except Exception as error:
        # The bytes that broke a driver are the ones most worth keeping.
        log.exception("A driver failed in a connection check")
        detail = f"The driver failed with {type(error).__name__}: {error}"
    return StepResult(name=step.name, passed=False, detail=detail)
