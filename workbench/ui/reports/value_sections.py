"""A lot's predicted numbers on paper."""

from PySide6.QtCore import QObject

from workbench.bench.report.lot_record import LotRecord
from workbench.bench.report.lot_values import LotValue
from workbench.ui.formats import number
from workbench.ui.record_wording import NONE
from workbench.ui.reports.ink import RIGHT
from workbench.ui.reports.paper import Field, Paper
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.value_wording import ValueWords
from workbench.verdicts import decimal_places

_MOST_ACROSS = 4


class ValueSections(QObject):
    """The sections on a lot's predicted numbers. A lot with no numbers gets no section."""

    def summary(self, paper: Paper, record: LotRecord) -> None:
        if not (values := record.predicted):
            return
        titles = (
            *(self.tr("Mean"), self.tr("Lowest"), self.tr("Highest")),
            *(self.tr("One sample, 95 %"), self.tr("With a value")),
        )
        paper.heading(self.tr("Predicted values"))
        paper.table(
            [Field("", 3), *(Field(each, 2.2, RIGHT) for each in titles)], map(_row, values)
        )

    def samples(self, paper: Paper, record: LotRecord) -> None:
        entries = [each for each in record.entries if each.verdict.values and not each.void]
        names = list(dict.fromkeys(name for each in entries for name in each.verdict.values))
        words = ValueWords()
        for start in range(0, len(names), _MOST_ACROSS):
            some = names[start : start + _MOST_ACROSS]
            paper.heading(self.tr("Each sample's values, with 95 % intervals"))
            paper.table(
                [
                    Field(self.tr("Sample"), 3),
                    *(Field(SchemeWords().factor(n), 3, RIGHT) for n in some),
                ],
                [
                    (
                        entry.title,
                        *(
                            words.with_margin(each) if each else NONE
                            for each in map(entry.verdict.values.get, some)
                        ),
                    )
                    for entry in entries
                ],
            )


def _row(value: LotValue) -> tuple[str, ...]:
    places, name = decimal_places(value.margin or 0), SchemeWords().factor(value.name)
    figures = (value.mean, value.least, value.most)
    return (
        f"{name} ({value.unit})" if value.unit else name,
        *(NONE if each is None else number(each, places) for each in figures),
        NONE if value.margin is None else f"± {number(value.margin, places)}",
        f"{value.count}/{value.count + value.withheld}",
    )
