"""Faults, causes and statuses in the grader's language, each with what to do next."""

from PySide6.QtCore import QObject

from instruments.errors import Fault, InstrumentProblem
from workbench.bench.grade.scanning import WeightProblem
from workbench.project.errors import ProjectProblem
from workbench.ui.troubles import Troubles
from workbench.verdicts import Cause, RefusedError, Status, Verdict


def fault_text(problem: Exception) -> str:
    """Word a fault of an instrument, of storage or of a weight, or a refusal. Others stay."""
    if isinstance(problem, ProjectProblem):
        return Troubles().explain(problem)
    if isinstance(problem, RefusedError):
        return cause_text(problem.cause)
    if isinstance(problem, WeightProblem):
        return Wording().weight(problem)
    if not isinstance(problem, InstrumentProblem):
        return str(problem)
    return Wording().faults()[problem.fault].format(details=problem)


def cause_text(subject: Verdict | Cause) -> str:
    """Say why a sample was refused or is unfamiliar; nothing for a verdict with no cause."""
    cause = subject.cause if isinstance(subject, Verdict) else subject
    return "" if cause is None else Wording().causes()[cause]


def status_text(status: Status) -> str:
    """Name a status in a word."""
    return Wording().statuses()[status]


class Wording(QObject):
    """The translated sentences for faults, causes and statuses."""

    def weight(self, problem: WeightProblem) -> str:
        if problem.readings:
            words = self.tr("“{text}” could be {0} or {1} kg. Type one of those.")
        else:
            words = self.tr("A weight is a number of kilograms above 0, not “{text}”.")
        return words.format(*problem.readings, text=problem.text)

    def faults(self) -> dict[Fault, str]:
        # Where one fault has many causes, the driver's own sentence says which.
        return {
            Fault.SILENT: self.tr(
                "The instrument does not answer. Check that it is on, and try again."
            ),
            Fault.INCOMPLETE: self.tr("The instrument's answer broke off. Try again."),
            Fault.GARBLED: self.tr(
                "The instrument's answer was damaged. Check the cable, and try again."
            ),
            Fault.DISCONNECTED: self.tr(
                "The instrument is disconnected. Plug it in, and try again."
            ),
            Fault.PORT_UNAVAILABLE: self.tr(
                "The instrument cannot be reached. Check its cable, and close any other program "
                "that uses it. ({details})"
            ),
            Fault.WRONG_DEVICE: self.tr(
                "Another device answered. Check which instrument is plugged in. ({details})"
            ),
            Fault.NEEDS_CALIBRATION: self.tr(
                "The instrument needs calibrating. Calibrate it to go on."
            ),
            Fault.CALIBRATION_FAILED: self.tr(
                "The calibration failed. Check the reference, and try again. ({details})"
            ),
            Fault.SATURATED: self.tr(
                "Too much light reached the instrument. Shield it from other light, and try again."
            ),
            Fault.BATTERY_LOW: self.tr(
                "The battery is empty. Change it, or plug in the mains adapter."
            ),
            Fault.NOT_READY: self.tr(
                "The instrument is not ready. Wait, and try again. ({details})"
            ),
            Fault.DEVICE: self.tr(
                "The instrument reports a fault. If it stays, tell the analyst. ({details})"
            ),
        }

    def causes(self) -> dict[Cause, str]:
        return {
            Cause.BLURRED: self.tr(
                "The picture is blurred. Keep the sample still, or focus the lens."
            ),
            Cause.GLARE: self.tr("There is glare on the sample. Dim the lamp, or shade the bench."),
            Cause.TOO_DARK: self.tr("The picture is too dark. Check that the lamp is on."),
            Cause.EMPTY: self.tr("No sample is in view. Put one under the camera."),
            Cause.NO_TEXTURE: self.tr(
                "The picture shows no texture. Check that the sample fills the view, in focus."
            ),
            Cause.UNREADABLE: self.tr("The reading cannot be read. Measure the sample again."),
            Cause.WRONG_INPUT: self.tr(
                "This reading does not fit the model. Check the product and the instrument."
            ),
            Cause.CUT_OFF: self.tr(
                "The leaf runs out of the picture, or touches a mark or the chart. Move it in."
            ),
            Cause.COVERED: self.tr(
                "Something touches the leaf, such as a hand. Leave it lying alone."
            ),
            Cause.POOR_MAT: self.tr("The mat gives no scale. Lay it flat, with its marks in view."),
            Cause.SEVERAL_LEAVES: self.tr(
                "There seems to be more than one leaf. Lay down one at a time, flat."
            ),
            Cause.POOR_CHART: self.tr(
                "The colour chart cannot be used. Light it evenly, without glare."
            ),
            Cause.SEEMS_COVERED: self.tr(
                "Something seems to lie on the leaf, such as a pen or another leaf. Take it off, "
                "or grade the leaf by hand."
            ),
            Cause.CROWDED: self.tr("Too many grains lie in clumps. Spread them out."),
            Cause.NO_WHOLE_GRAINS: self.tr(
                "No whole grains stand out, so more may be broken than is shown."
            ),
            Cause.DARKER: self.tr(
                "Darker than the samples the model knows. Check the light, or grade it by hand."
            ),
            Cause.BRIGHTER: self.tr(
                "Brighter than the samples the model knows. Check the light, or grade it by hand."
            ),
            Cause.COLOUR_CAST: self.tr(
                "The light seems to have another colour. Check the lamp, or grade it by hand."
            ),
            Cause.OTHER_COLOUR: self.tr("The model does not know this colour. Grade it by hand."),
            Cause.OTHER_PRODUCT: self.tr(
                "This looks like another product. Check the product, or grade it by hand."
            ),
            Cause.OTHER_INSTRUMENT: self.tr(
                "The model has not been proved on this instrument. Use the usual one, or ask the "
                "analyst to transfer the model."
            ),
            Cause.OTHER_FRAMING: self.tr(
                "The picture is framed unlike those the model knows. Set the camera's size and "
                "region as they were, or grade it by hand."
            ),
            Cause.TOO_FEW_PIXELS: self.tr(
                "The picture has too few pixels. Use the original photo or a higher resolution, "
                "or grade it by hand."
            ),
            Cause.NO_CLASS: self.tr("It is like none of the model's grades. Grade it by hand."),
            Cause.OUTSIDE_RANGE: self.tr(
                "A value lies outside the calibrated range. Send the sample to the laboratory."
            ),
            Cause.BETWEEN_CLASSES: self.tr(
                "It lies between the two, and may be a blend. Grade it by hand."
            ),
            Cause.WEAK_MODEL: self.tr(
                "This model is not shown to beat chance. Grade by hand, and tell the analyst."
            ),
            Cause.NO_GRADE: self.tr("It meets no grade of the scheme."),
            Cause.UNCALIBRATED_COLOUR: self.tr(
                "The camera's colour is not calibrated for this light."
            ),
            Cause.UNMEASURED_MAT: self.tr(
                "The printed mat has not been measured. Have the camera's scale calibrated."
            ),
            Cause.OUTSIDE_SPECTRAL_SPACE: self.tr(
                "The model does not know such a spectrum. Measure again, or grade it by hand."
            ),
        }

    def statuses(self) -> dict[Status, str]:
        return {
            Status.GRADED: self.tr("Graded"),
            Status.BORDERLINE: self.tr("Borderline"),
            Status.UNFAMILIAR: self.tr("Unfamiliar"),
            Status.REFUSED: self.tr("Refused"),
        }
