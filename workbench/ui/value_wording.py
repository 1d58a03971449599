"""Predicted numbers in the grader's language. One that the model withholds is always a word."""

from PySide6.QtCore import QObject

from workbench.bench.moisture import MOISTURE
from workbench.ui.formats import number
from workbench.ui.wording import status_text
from workbench.verdicts import Cause, Estimate, Status, decimal_places


class ValueWords(QObject):
    """A class only so that `tr` has a context."""

    def name(self, name: str) -> str:
        """Translate the usual constituents. A laboratory's own names stay as they are."""
        return {
            MOISTURE: self.tr("Moisture"),
            "nicotine": self.tr("Nicotine"),
            "sugar": self.tr("Sugar"),
            "protein": self.tr("Protein"),
        }.get(name.casefold(), name)

    def figure(self, estimate: Estimate) -> str:
        if estimate.value is None:
            unfamiliar = estimate.status is Status.UNFAMILIAR
            return status_text(estimate.status) if unfamiliar else self.tr("Not known")
        return f"{number(estimate.value, places(estimate))}\u00a0{estimate.unit}".strip()

    def interval(self, estimate: Estimate) -> str:
        """Write the 95 % interval, or why there is no value."""
        if estimate.low is None or estimate.high is None:
            return {
                Cause.OUTSIDE_RANGE: self.tr("Outside the calibrated range"),
                Cause.WEAK_MODEL: self.tr("The model cannot predict it"),
                None: "",
            }.get(estimate.cause, self.tr("Unlike the model's samples"))
        low, high = (number(end, places(estimate)) for end in (estimate.low, estimate.high))
        return self.tr("{low} to {high} (95 % sure)").format(low=low, high=high)

    def with_margin(self, estimate: Estimate) -> str:
        """Write a value such as "12.40 ± 0.35 %"."""
        if estimate.value is None or estimate.high is None:
            return self.figure(estimate)
        both = (estimate.value, estimate.high - estimate.value)
        text = "\u00a0±\u00a0".join(number(each, places(estimate)) for each in both)
        return f"{text}\u00a0{estimate.unit}".strip()


def places(estimate: Estimate) -> int:
    return decimal_places((estimate.high or 0) - (estimate.value or 0))
