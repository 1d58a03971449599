"""Factors, their values and a scheme's reasons, in the grader's language."""

from PySide6.QtCore import QObject

from workbench.bench.moisture import MOISTURE
from workbench.grading.factors import COLOUR_SPREAD, LAB, Factor, Source, find_estimate
from workbench.grading.reasons import bound, decimals
from workbench.ui.formats import number
from workbench.ui.grade_names import grade_text
from workbench.ui.wording import cause_text
from workbench.verdicts import Hindrance, Reason, Verdict, decimal_places

# More than this cannot be read at a glance. The list of factors has them all.
_MOST_REASONS = 2
# An error keeps its second digit only while its first is 1 or 2.
_ONE_DIGIT_FROM = 29.5
_COUNTS = ("count", "holes", "tears")


class SchemeWords(QObject):
    """Translates factors, levels and reasons. A station's own names stay as they are."""

    def why(self, verdict: Verdict) -> str:
        """Say what held a sample back, or leaves its grade open; nothing if no table decided."""
        if not verdict.reasons:
            return ""
        missing = [each.factor for each in verdict.reasons if each.value is None]
        unknown = self.tr("Not known: {factors}.").format(
            factors=", ".join(map(self.factor, missing))
        )
        known = [self.reason(each) for each in verdict.reasons if each.value is not None]
        sentences = [unknown, *known] if missing else known
        return " ".join(filter(None, (cause_text(verdict), *sentences[:_MOST_REASONS])))

    def reason(self, reason: Reason) -> str:
        """Word a reason that has a value."""
        if isinstance(reason.value, str):
            needs = " / ".join(map(self.level, reason.one_of))
            has = self.level(reason.value)
        else:
            places = decimals(reason)
            limit = _with_unit(number(bound(reason), places), reason.unit)
            needs = self.tr("at most {0}").format(limit) if reason.least is None else limit
            has = number(reason.value or 0, places)
            if reason.hindrance is Hindrance.NEAR:
                has += f"\u00a0±\u00a0{number(reason.error or 0, places)}"
        sentence = {
            Hindrance.UNKNOWN_ERROR: self.tr(
                "{factor}: for {grade} it needs {needs}; it is {has}, with no known error."
            ),
            Hindrance.DOUBTFUL: self.tr("{factor}: for {grade} it needs {needs}; it may be {has}."),
        }.get(reason.hindrance, self.tr("{factor}: for {grade} it needs {needs}; it is {has}."))
        factor, grade = self.factor(reason.factor), grade_text(reason.grade)
        return sentence.format(factor=factor, grade=grade, needs=needs, has=has)

    def value(self, factor: Factor | None) -> str:
        """Write a factor's value with its error. A doubtful one is marked."""
        if factor is None or factor.value == "":
            return "—"
        if isinstance(factor.value, str):
            return self.level(factor.value)
        places = 0 if factor.name in _COUNTS else 2 if abs(factor.value) < 1 else 1
        text = number(factor.value, places)
        if factor.high is not None and (error := factor.high - factor.value) > 0:
            places = decimal_places(error)
            if places and error * 10**places >= _ONE_DIGIT_FROM:
                places -= 1
            text = f"{number(factor.value, places)} ± {number(error, places)}"
        text = _with_unit(text, "" if factor.name in LAB else factor.unit)
        return f"({text}?)" if factor.doubt else text

    def beside(self, name: str, factor: Factor | None, verdict: Verdict) -> str:
        """Name a factor, so that an entered one is told from the verdict's number of its name."""
        if factor and factor.source is Source.ENTERED and find_estimate(verdict, name):
            return self.entered(name)
        return self.factor(name)

    def entered(self, name: str) -> str:
        return self.tr("{name}, entered").format(name=self.factor(name))

    def in_short(self, factor: Factor) -> str:
        """Name a number with no error, as a photo's legend does."""
        assert not isinstance(factor.value, str)
        text = _with_unit(number(factor.value, 0 if factor.value >= 100 else 1), factor.unit)
        return f"{self.factor(factor.name)} {text}{'?' if factor.doubt else ''}"

    def factor(self, name: str) -> str:
        if name in LAB:
            return f"{name}*"
        return {
            MOISTURE: self.tr("Moisture"),
            "nicotine": self.tr("Nicotine"),
            "sugar": self.tr("Sugar"),
            "protein": self.tr("Protein"),
            COLOUR_SPREAD: self.tr("Spread of the spots"),
            "length_mm": self.tr("Length"),
            "width_mm": self.tr("Width"),
            "width_ratio": self.tr("Width to length"),
            "length_to_width": self.tr("Length to width"),
            "area_cm2": self.tr("Area"),
            "area_mm2": self.tr("Area"),
            "tip_angle_deg": self.tr("Tip angle"),
            "holes_percent": self.tr("Share of holes"),
            "holes": self.tr("Holes"),
            "tears": self.tr("Tears"),
            "injury_percent": self.tr("Injury"),
            "waste_percent": self.tr("Waste"),
            "chroma": self.tr("Colour intensity"),
            "hue_deg": self.tr("Hue"),
            "evenness_percent": self.tr("Evenness"),
            "green_percent": self.tr("Green surface"),
            "lemon_percent": self.tr("Lemon surface"),
            "orange_percent": self.tr("Orange surface"),
            "brown_percent": self.tr("Brown surface"),
            "broken_percent": self.tr("Broken grains"),
            "count": self.tr("Grains"),
            "class": self.tr("Class"),
            "oil": self.tr("Oil"),
            "body": self.tr("Body"),
            "ripeness": self.tr("Ripeness"),
        }.get(name.casefold(), name)

    def level(self, name: str) -> str:
        return {
            "lean": self.tr("lean"),
            "oily": self.tr("oily"),
            "rich": self.tr("rich"),
            "heavy": self.tr("heavy"),
            "fleshy": self.tr("fleshy"),
            "medium": self.tr("medium"),
            "thin": self.tr("thin"),
            "unripe": self.tr("unripe"),
            "premature": self.tr("premature"),
            "ripe": self.tr("ripe"),
        }.get(name) or grade_text(name)


def _with_unit(text: str, unit: str) -> str:
    return f"{text}{unit}" if unit in ("", "°") else f"{text}\u00a0{unit}"
