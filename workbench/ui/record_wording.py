"""Acts, roles, grades and a lot's standing in the window's language."""

from decimal import Decimal

from PySide6.QtCore import QObject

from workbench.bench.report.lot_summary import LotSummary
from workbench.grading import specifications as limits
from workbench.grading.specifications import Check, Limit, Result, Standing
from workbench.project.acts import Act, LoggedAct
from workbench.project.entries import Entry
from workbench.project.lots import LotStatus
from workbench.project.people import Role
from workbench.ui.formats import localised, number, plain_number
from workbench.ui.grade_names import grade_text
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.theme import Tone

NONE = "—"
RESULT_TONES: dict[Result, Tone] = {
    Result.PASS: "success",
    Result.FAIL: "error",
    Result.NOT_YET: "warning",
}


def kilograms(weight_kg: float | None) -> str:
    """Write a weight with one decimal, or with as many as it has."""
    if weight_kg is None:
        return NONE
    return number(weight_kg, max(len(f"{weight_kg:.3f}".rstrip("0").partition(".")[2]), 1))


def money(amount: Decimal | None, currency: str = "") -> str:
    if amount is None:
        return NONE
    decimals = max(len(f"{amount:f}".partition(".")[2].rstrip("0")), 2)
    return f"{number(float(amount), decimals)} {currency}".strip()


class RecordWords(QObject):
    """Translates what the records and a lot's documents say."""

    def act(self, act: Act) -> str:
        return {
            Act.AMEND_SAMPLE: self.tr("Change the sample's details"),
            Act.VOID_SAMPLE: self.tr("Void the sample"),
            Act.MEASURE_AGAIN: self.tr("Measure again"),
            Act.MOVE_OUT: self.tr("Move to another lot"),
            Act.MOVE_IN: self.tr("Take from another lot"),
            Act.ENTER_LAB_RESULT: self.tr("Enter laboratory results"),
            Act.DESCRIBE_LOT: self.tr("Change the lot's details"),
            Act.RENAME_LOT: self.tr("Rename the lot"),
            Act.CLOSE_LOT: self.tr("Close the lot"),
            Act.REOPEN_LOT: self.tr("Reopen the lot"),
            Act.VOID_LOT: self.tr("Void the lot"),
            Act.MERGE_LOTS: self.tr("Merge lots"),
            Act.APPROVE_MODEL: self.tr("Approve the model"),
            Act.RETIRE_MODEL: self.tr("Retire the model"),
            Act.DELETE_MODEL: self.tr("Delete the model"),
            Act.APPROVE_SCHEME: self.tr("Approve the scheme"),
            Act.RETIRE_SCHEME: self.tr("Retire the scheme"),
            Act.CHANGE_TERMS: self.tr("Change the terms"),
            Act.CHANGE_PEOPLE: self.tr("Change people and PINs"),
            Act.CHANGE_STATION: self.tr("Change station settings"),
            Act.WRONG_PIN: self.tr("Wrong PIN"),
        }[act]

    def change(self, logged: LoggedAct) -> str:
        """Say what an act changed, such as "Weight (kg): 81.5 → 18.5"."""
        details = logged.details
        before, after = details.get("before", {}), details.get("after", {})
        parts = [details.get("name", ""), details.get("result", {}).get("certificate", "")]
        for key in {**before, **after}:
            old, new = (self._value(key, each.get(key)) for each in (before, after))
            name = self._name(key)
            if logged.act is Act.ENTER_LAB_RESULT:
                name, old, new = self.factor(key), localised(old), localised(new)
            if old != new:
                parts.append(f"{name}: {f'{old} → ' if old != NONE else ''}{new}")
        return "; ".join(filter(None, parts))

    def signed(self, logged: LoggedAct) -> str:
        operator, allowed_by = logged.by.operator, logged.by.authorised_by
        if not allowed_by:
            return operator or NONE
        return self.tr("{operator} (PIN: {name})").format(operator=operator, name=allowed_by)

    def role(self, role: Role) -> str:
        return {
            Role.GRADER: self.tr("Grader"),
            Role.ANALYST: self.tr("Analyst"),
            Role.SUPERVISOR: self.tr("Supervisor"),
        }[role]

    def status(self, status: LotStatus) -> str:
        return {
            LotStatus.OPEN: self.tr("Open"),
            LotStatus.CLOSED: self.tr("Closed"),
            LotStatus.VOID: self.tr("Void"),
        }[status]

    def result(self, result: Result) -> str:
        return {
            Result.PASS: self.tr("Pass"),
            Result.FAIL: self.tr("Fail"),
            Result.NOT_YET: self.tr("Not yet"),
        }[result]

    def amount_title(self, summary: LotSummary) -> str:
        """Head a lot's value, so that one which is not simply due never reads as if it were."""
        result = summary.standing.result if summary.standing else Result.PASS
        if result is Result.FAIL:
            return self.tr("Amount if accepted")
        unsure = summary.provisional or result is Result.NOT_YET
        return self.tr("Provisional amount") if unsure else self.tr("Amount")

    def sample_grade(self, entry: Entry) -> str:
        """Name a sample's grade, or what it has instead. Empty while it waits."""
        if entry.void:
            return self.status(LotStatus.VOID)
        return self.tr("Rejected") if entry.rejected else grade_text(entry.final_grade)

    def lot_grade(self, summary: LotSummary) -> str:
        """Name a lot's grade, so that a tie or a provisional grade never looks final."""
        grade = grade_text(summary.grade)
        if summary.mixed:
            grade = self.tr("Mixed")
        if summary.tied:
            tied = grade or " / ".join(map(grade_text, summary.tied))
            grade = self.tr("{grade} (tie)").format(grade=tied)
        if grade and summary.provisional:
            return self.tr("{grade} (provisional)").format(grade=grade)
        return grade

    def factor(self, name: str) -> str:
        return SchemeWords().factor(name)

    def deciding(self, standing: Standing) -> str:
        """Say which limit decides, with the lot's figure."""
        if (check := standing.deciding) is None:
            return self.tr("Waiting for grades or weights")
        return f"{self.subject(check.limit)}: {self.figure(check)} ({self.allowed(check.limit)})"

    def subject(self, limit: Limit) -> str:
        """Name what a limit is on."""
        match limit:
            case limits.CountLimit():
                return self.tr("Number of samples")
            case limits.ShareLimit():
                grades = " + ".join(map(grade_text, limit.grades))
                return self.tr("Share of {grades}").format(grades=grades)
            case limits.DeclaredLimit():
                return self.tr("Share of the declared class")
            case limits.ClassLimit():
                classes = f"{self.factor(limit.factor)} {' + '.join(limit.classes)}"
                return self.tr("Share of {grades}").format(grades=classes)
            case limits.FactorLimit():
                name = self.factor(limit.factor)
            case limits.ColourLimit():
                standard = " / ".join(map(plain_number, limit.standard))
                name = self.tr("ΔE00 from Lab {standard}").format(standard=standard)
        scope = self.tr("{name}, every sample") if limit.each else self.tr("{name}, mean")
        return scope.format(name=name)

    def allowed(self, limit: Limit) -> str:
        least, most = (
            "" if end is None else plain_number(end) for end in (limit.least, limit.most)
        )
        if least and most:
            wording = self.tr("{least} to {most}")
        else:
            wording = self.tr("at least {least}") if least else self.tr("at most {most}")
        return wording.format(least=least, most=most) + _unit(limit)

    def figure(self, check: Check) -> str:
        """Write the lot's figure, with enough decimals to show on which side of the limit it is."""
        if (figure := check.figure) is None:
            return self.tr("not known")
        limit = check.limit
        decimals = 0 if limit.kind == "count" else 1 if _unit(limit) else 2
        inside = limit.margin(figure) >= 0
        while decimals < 6 and (limit.margin(round(figure, decimals)) >= 0) != inside:
            decimals += 1
        return number(figure, decimals) + _unit(limit)

    def _name(self, key: str) -> str:
        return {
            "bale": self.tr("Bale"),
            "weight_g": self.tr("Weight (kg)"),
            "note": self.tr("Note"),
            "lot": self.tr("Lot"),
            "supplier": self.tr("Supplier"),
            "declared": self.tr("Declared class"),
            "role": self.tr("Role"),
            "pin": self.tr("PIN"),
        }.get(key, key)

    def _value(self, key: str, value: object) -> str:
        if isinstance(value, bool):
            return self.tr("yes") if value else self.tr("no")
        if key == "weight_g" and isinstance(value, int):
            return kilograms(value / 1000)
        if key == "role" and value in tuple(Role):
            return self.role(Role(str(value)))
        return NONE if value in (None, "") else str(value)


def _unit(limit: Limit) -> str:
    return "\u00a0%" if limit.kind in ("share", "declared", "class") else ""
