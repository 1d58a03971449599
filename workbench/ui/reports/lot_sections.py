"""The parts that a lot's certificate and its report share."""

from PySide6.QtCore import QObject

from workbench.bench.report.lot_summary import LotSummary, Rule
from workbench.ui.formats import fine_percent
from workbench.ui.grade_names import grade_text
from workbench.ui.record_wording import NONE, RecordWords, kilograms, money
from workbench.ui.reports.ink import RIGHT
from workbench.ui.reports.paper import Facts, Field, Paper


class LotSections(QObject):
    """Words and draws the sections that a lot's documents share."""

    def remarks(self, summary: LotSummary) -> list[str]:
        """State the rule that gave the overall grade, and whatever that leaves out."""
        rules = {
            Rule.MEDIAN: self.tr(
                "Rule: the median of the samples' grades, in the order of the scale. "
                "Where it falls between two grades, the later one counts."
            ),
            Rule.COMMONEST: self.tr(
                "Rule: the commonest of the samples' grades. "
                "Where several are equally common, the lot has no overall grade."
            ),
            Rule.UNIFORMITY: self.tr(
                "Rule: the best grade that enough of the lot reaches, by the scheme's uniformity. "
                "A lot that is too mixed has no overall grade."
            ),
        }
        remarks = [] if summary.only_measured else [rules[summary.rule]]
        if summary.schemes:
            suggested = self.tr(
                "Scheme: {schemes}. A suggested grade is not an official inspection."
            )
            remarks.insert(0, suggested.format(schemes="; ".join(summary.schemes)))
        if summary.by_weight:
            remarks.append(self.tr("Each sample counts by its weight."))
        for wording, grades in (
            (self.tr("A tie between: {grades}."), summary.tied),
            (self.tr("Not on the scale, and left out of the median: {grades}."), summary.off_scale),
        ):
            if grades:
                remarks.append(wording.format(grades=", ".join(map(grade_text, grades))))
        if summary.waiting:
            waiting = self.tr("Not counted, since they wait for a person: {count} of the samples.")
            remarks.append(waiting.format(count=summary.waiting))
        if summary.unweighed and (summary.terms.needs_weights or summary.weight_kg):
            unweighed = self.tr("Without a weight: {count} of the samples.")
            remarks.append(unweighed.format(count=summary.unweighed))
        return remarks

    def details(self, summary: LotSummary) -> Facts:
        """List what was noted of the lot, and the samples that do not count."""
        lot, rejected = summary.lot, str(summary.rejected or "")
        if summary.rejected_g:
            rejected += f" ({kilograms(summary.rejected_g / 1000)} kg)"
        facts = [
            (self.tr("Supplier"), lot.details.supplier),
            (self.tr("Declared class"), grade_text(lot.details.declared)),
            *lot.details.fields.items(),
            (self.tr("Bench"), lot.bench),
            (self.tr("Rejected samples"), rejected),
            (self.tr("Void samples"), str(summary.void or "")),
            (self.tr("Void because"), lot.void_reason),
        ]
        return [(name, text) for name, text in facts if text]

    def account(self, paper: Paper, summary: LotSummary) -> None:
        """Add each grade's samples and share, with weight, price and value where there are any."""
        terms, values, shares = summary.terms, summary.values, summary.shares
        fields = [Field(self.tr("Grade"), 3.2)]
        titles = [self.tr("Samples"), self.tr("Share"), self.tr("Weight (kg)")]
        titles += [self.tr("Price per kg"), self.tr("Amount")]
        count = 5 if terms.prices else 3 if summary.weight_kg else 2
        fields += [Field(title, 1.7, RIGHT) for title in titles[:count]]
        rows = [
            (
                *(grade_text(grade), str(summary.grades[grade]), fine_percent(shares[grade])),
                *(kilograms(summary.weights_g[grade] / 1000), money(terms.price(grade))),
                money(value),
            )[: count + 1]
            for grade, value in values.items()
        ]
        total = (
            *(self.tr("Total"), str(summary.graded), "", kilograms(summary.weight_kg), ""),
            money(summary.value, terms.currency),
        )
        paper.heading(self.tr("Grades"))
        paper.table(fields, rows, total[: count + 1])

    def specification(self, paper: Paper, summary: LotSummary) -> None:
        if (standing := summary.standing) is None:
            return
        words, decides = RecordWords(), self.tr("{result} (decides)")
        paper.heading(self.tr("Specification"))
        paper.table(
            [
                Field(self.tr("Limit"), 4.6),
                Field(self.tr("Allowed"), 2, RIGHT),
                Field(self.tr("Found"), 1.5, RIGHT),
                Field(self.tr("Result"), 2.2, RIGHT),
            ],
            [
                (
                    *(words.subject(each.limit), words.allowed(each.limit)),
                    NONE if each.figure is None else words.figure(each),
                    (decides if each == standing.deciding else "{result}").format(
                        result=words.result(each.result)
                    ),
                )
                for each in standing.checks
            ],
        )
