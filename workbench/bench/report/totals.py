"""The list of lots, and a day's totals by supplier and grade."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum

from workbench.bench.report.lot_summary import LotSummary, summarise, terms_of
from workbench.bench.scales import ordered_classes
from workbench.bench.text_keys import text_key
from workbench.grading.specifications import Result
from workbench.grading.terms import Terms
from workbench.project.entries import Distribution, Entry, Search
from workbench.project.lots import Lot
from workbench.project.project import Project


class Outcome(StrEnum):
    """What became of a sample. Only a graded one is paid."""

    GRADED = "graded"
    WAITING = "waiting"
    REJECTED = "rejected"
    REFUSED = "refused"
    VOID = "void"


@dataclass(frozen=True)
class TotalLine:
    """One supplier's samples of one product and grade, or those rejected or still waiting.

    `value` is None where a price or a weight is missing. `open` says that a lot can still change.
    `unpassed` is the result of lots that have a specification and have not passed it.
    """

    supplier: str
    product: str
    currency: str
    open: bool
    simulated: bool
    unpassed: Result | None
    outcome: Outcome
    grade: str
    samples: int
    weight_g: int = 0
    value: Decimal | None = None

    @property
    def weight_kg(self) -> float:
        return self.weight_g / 1000

    def plus(self, other: "TotalLine") -> "TotalLine":
        return replace(
            self,
            open=self.open or other.open,
            samples=self.samples + other.samples,
            weight_g=self.weight_g + other.weight_g,
            value=None if self.value is None or other.value is None else self.value + other.value,
        )


def outcome_of(entry: Entry) -> Outcome:
    if entry.void:
        return Outcome.VOID
    if entry.decision or entry.final_grade:
        return Outcome.GRADED if entry.final_grade else Outcome.REJECTED
    return Outcome.WAITING if entry.waiting else Outcome.REFUSED


def list_lots(
    project: Project, text: str = "", limit: int = -1, offset: int = 0
) -> list[LotSummary]:
    """Summarise a page of lots, the last opened first. `text` narrows it as in `Lots.page`."""
    return [summarise(project, lot) for lot in project.lots.page(text, limit, offset)]


def day_totals(project: Project, first_day: date, last_day: date | None = None) -> list[TotalLine]:
    """Add up the samples that were measured on a local day, or on a span of days.

    Values are rounded for each lot and grade, as on the certificates. Simulated samples' lots
    have lines of their own, and so have lots that have not passed their specification.
    """
    search = Search(first_day=first_day, last_day=last_day or first_day)
    groups: defaultdict[object, dict[tuple[Outcome, str], TotalLine]] = defaultdict(dict)
    spellings: dict[str, str] = {}
    for lot_id, found in project.history.distributions(search).items():
        lot = project.lots.get(lot_id)
        supplier = spellings.setdefault(text_key(lot.details.supplier), lot.details.supplier)
        terms = terms_of(project, lot)
        standing = summarise(project, lot).standing if terms.limits else None
        unpassed = standing.result if standing and standing.result is not Result.PASS else None
        for line in _lines(lot, supplier, terms, unpassed, found):
            lines = groups[supplier, line.product, line.currency, line.simulated, unpassed]
            known = lines.get((line.outcome, line.grade))
            lines[line.outcome, line.grade] = known.plus(line) if known else line
    ordered = [line for lines in groups.values() for line in _in_order(lines)]
    return sorted(ordered, key=lambda line: (line.supplier.casefold(), line.product))


def grand_totals(lines: Iterable[TotalLine], *, by_supplier: bool = False) -> list[TotalLine]:
    """Add up the graded lines: one sum for each currency, the simulated and unpassed apart."""
    sums: dict[object, TotalLine] = {}
    for line in lines:
        if line.outcome is Outcome.GRADED:
            line = replace(
                line, supplier=line.supplier if by_supplier else "", product="", grade=""
            )
            key = (line.supplier, line.currency, line.simulated, line.unpassed)
            sums[key] = sums[key].plus(line) if key in sums else line
    return list(sums.values())


def _lines(
    lot: Lot, supplier: str, terms: Terms, unpassed: Result | None, found: Distribution
) -> Iterator[TotalLine]:
    whose = (supplier, lot.product, terms.currency, lot.is_open, found.simulated, unpassed)
    for grade, count in found.grades.items():
        weight_g = found.weights_g[grade]
        value = None if found.unweighed else terms.value(grade, weight_g)
        yield TotalLine(*whose, Outcome.GRADED, grade, count, weight_g, value)
    if found.waiting:
        yield TotalLine(*whose, Outcome.WAITING, "", found.waiting)
    if found.rejected:
        yield TotalLine(*whose, Outcome.REJECTED, "", found.rejected, found.rejected_g)


def _in_order(lines: dict[tuple[Outcome, str], TotalLine]) -> list[TotalLine]:
    grades = [*ordered_classes(grade for _, grade in lines if grade)[0], ""]
    return sorted(lines.values(), key=lambda line: (grades.index(line.grade), line.outcome))
