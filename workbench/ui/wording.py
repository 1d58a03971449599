"""Faults, causes and statuses in the grader's language, each with what to do next."""

from PySide6.QtCore import QCoreApplication

from instruments.errors import Fault, InstrumentProblem
from workbench.verdicts import Cause, RefusedError, Status, Verdict


def fault_text(problem: Exception) -> str:
    """Word an instrument's fault or a refusal. Any other problem keeps its own text."""
    if isinstance(problem, RefusedError):
        return cause_text(problem.cause)
    if not isinstance(problem, InstrumentProblem):
        return str(problem)
    return _Wording.faults()[problem.fault].format(details=problem)


def cause_text(subject: Verdict | Cause) -> str:
    """Say why a sample was refused or is unfamiliar; nothing for a verdict with no cause."""
    cause = subject.cause if isinstance(subject, Verdict) else subject
    return "" if cause is None else _Wording.causes()[cause]


def status_text(status: Status) -> str:
    """Name a status in a word."""
    return _Wording.statuses()[status]


class _Wording:
    """The tables, under the class name by which Qt's translation files know them."""

    @staticmethod
    def tr(text: str) -> str:
        return QCoreApplication.translate("_Wording", text)

    @classmethod
    def faults(cls) -> dict[Fault, str]:
        tr = cls.tr
        # Where one fault has many causes, the driver's own sentence says which.
        return {
            Fault.SILENT: tr("The instrument does not answer. Check that it is on, and try again."),
            Fault.INCOMPLETE: tr("The instrument's answer broke off. Try again."),
            Fault.GARBLED: tr(
                "The instrument's answer was damaged. Check the cable, and try again."
            ),
            Fault.DISCONNECTED: tr("The instrument is disconnected. Plug it in, and try again."),
            Fault.PORT_UNAVAILABLE: tr(
                "The instrument cannot be reached. Check its cable, and close any other program "
                "that uses it. ({details})"
            ),
            Fault.WRONG_DEVICE: tr(
                "Another device answered. Check which instrument is plugged in. ({details})"
            ),
            Fault.NEEDS_CALIBRATION: tr("The instrument needs calibrating. Calibrate it to go on."),
            Fault.CALIBRATION_FAILED: tr(
                "The calibration failed. Check the reference, and try again. ({details})"
            ),
            Fault.SATURATED: tr(
                "Too much light reached the instrument. Shield it from other light, and try again."
            ),
            Fault.BATTERY_LOW: tr("The battery is empty. Change it, or plug in the mains adapter."),
            Fault.NOT_READY: tr("The instrument is not ready. Wait, and try again. ({details})"),
            Fault.DEVICE: tr(
                "The instrument reports a fault. If it stays, tell the analyst. ({details})"
            ),
        }

    @classmethod
    def causes(cls) -> dict[Cause, str]:
        tr = cls.tr
        return {
            Cause.BLURRED: tr("The picture is blurred. Keep the sample still, or focus the lens."),
            Cause.GLARE: tr("There is glare on the sample. Dim the lamp, or shade the bench."),
            Cause.TOO_DARK: tr("The picture is too dark. Check that the lamp is on."),
            Cause.EMPTY: tr("No sample is in view. Put one under the camera."),
            Cause.NO_TEXTURE: tr(
                "The picture shows no texture. Check that the sample fills the view, in focus."
            ),
            Cause.UNREADABLE: tr("The reading cannot be read. Measure the sample again."),
            Cause.WRONG_INPUT: tr(
                "This reading does not fit the model. Check the product and the instrument."
            ),
            Cause.DARKER: tr(
                "Darker than the samples the model knows. Check the light, or grade it by hand."
            ),
            Cause.BRIGHTER: tr(
                "Brighter than the samples the model knows. Check the light, or grade it by hand."
            ),
            Cause.COLOUR_CAST: tr(
                "The light seems to have another colour. Check the lamp, or grade it by hand."
            ),
            Cause.OTHER_COLOUR: tr("The model does not know this colour. Grade it by hand."),
            Cause.OTHER_PRODUCT: tr(
                "This looks like another product. Check the product, or grade it by hand."
            ),
            Cause.OUTSIDE_SPECTRAL_SPACE: tr(
                "The spectrum is unlike those the model knows. Measure again, or grade it by hand."
            ),
        }

    @classmethod
    def statuses(cls) -> dict[Status, str]:
        tr = cls.tr
        return {
            Status.GRADED: tr("Graded"),
            Status.BORDERLINE: tr("Borderline"),
            Status.UNFAMILIAR: tr("Unfamiliar"),
            Status.REFUSED: tr("Refused"),
        }
