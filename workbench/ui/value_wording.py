"""Predicted numbers in the grader's language. One that the model withholds is always a word."""

from PySide6.QtCore import QObject

from workbench.ui.formats import number
from workbench.ui.wording import status_text
from workbench.verdicts import Cause, Estimate, Status, decimal_places


class ValueWords(QObject):
    """Writes predicted numbers and their intervals."""

    def figure(self, estimate: Estimate) -> str:
        if estimate.value is None:
            unfamiliar = estimate.status is Status.UNFAMILIAR
            return status_text(estimate.status) if unfamiliar else self.tr("Not known")
        return f"{number(estimate.value, _places(estimate))}\u00a0{estimate.unit}".strip()

    def interval(self, estimate: Estimate) -> str:
        """Write the 95 % interval, or else a cause that concerns this number alone."""
        if estimate.low is None or estimate.high is None:
            causes: dict[Cause | None, str] = {
                Cause.OUTSIDE_RANGE: self.tr("Out of range"),
                Cause.WEAK_MODEL: self.tr("Weak model"),
            }
            return causes.get(estimate.cause, "")
        low, high = (number(end, _places(estimate)) for end in (estimate.low, estimate.high))
        return self.tr("95 %: {low} to {high}").format(low=low, high=high)

    def with_margin(self, estimate: Estimate) -> str:
        """Write a value such as "12.40 ± 0.35 %"."""
        if estimate.value is None or estimate.high is None:
            return self.figure(estimate)
        both = (estimate.value, estimate.high - estimate.value)
        text = "\u00a0±\u00a0".join(number(each, _places(estimate)) for each in both)
        return f"{text}\u00a0{estimate.unit}".strip()


def _places(estimate: Estimate) -> int:
    return decimal_places((estimate.high or 0) - (estimate.value or 0))
