"""What a lot comes to: its distribution, overall grade, standing and value."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cache
from itertools import accumulate

from pydantic import TypeAdapter

from workbench.bench.scales import ordered_classes
from workbench.grading.factors import Source
from workbench.grading.schemes import MEASURED
from workbench.grading.specifications import WITHHELD, LotFacts, Observed, Standing, judge
from workbench.grading.table import TableScheme
from workbench.grading.terms import Terms
from workbench.project.acts import Act
from workbench.project.cells import Json
from workbench.project.entries import Distribution, Entry, Search
from workbench.project.history import ENTERED
from workbench.project.lots import Lot
from workbench.project.project import Project
from workbench.samples import Properties, Property, find_property
from workbench.verdicts import Status


class Rule(StrEnum):
    """How the overall grade is found: by a scheme's uniformity, or the median of ordered grades."""

    MEDIAN = "median"
    COMMONEST = "commonest"
    UNIFORMITY = "uniformity"


@dataclass(frozen=True)
class LotSummary:
    """A lot's counts and its overall grade.

    `grades` counts final grades in the scale's order, the model's unused ones included, and
    `weights_g` weighs them. `off_scale` are those that a median has to leave out. `by_weight`
    says whether shares and the rule go by weight: the terms ask for it, and none is `unweighed`.

    `unsettled` counts the samples without a grade by their verdict's status. `tied` names the
    grades between which the rule could not choose: a median then takes the later one, while
    equally common grades leave `grade` empty, as does a lot with nothing graded.

    `standing` is None without a specification. `certificate` is the number of a closed lot's.
    `schemes` are the titles of the table schemes that graded the samples.
    """

    lot: Lot
    grades: Mapping[str, int]
    unsettled: Mapping[Status, int]
    rule: Rule
    grade: str
    tied: tuple[str, ...]
    simulated: bool
    off_scale: tuple[str, ...]
    weights_g: Mapping[str, int]
    unweighed: int
    by_weight: bool
    rejected: int
    rejected_g: int
    void: int
    terms: Terms
    standing: Standing | None
    certificate: str
    schemes: tuple[str, ...] = ()

    @property
    def graded(self) -> int:
        return sum(self.grades.values())

    @property
    def only_measured(self) -> bool:
        """Whether the samples have numbers and no classes, so that no grade is worth stating."""
        return [grade for grade, count in self.grades.items() if count] == [MEASURED]

    @property
    def refused(self) -> int:
        return self.unsettled.get(Status.REFUSED, 0)

    @property
    def waiting(self) -> int:
        """The samples that wait for a person. A refused reading is repeated, not settled."""
        return sum(self.unsettled.values()) - self.refused

    @property
    def total(self) -> int:
        return self.graded + self.waiting + self.refused + self.rejected

    @property
    def mixed(self) -> bool:
        """Whether too little of the lot reaches any one grade of its scheme."""
        return self.rule is Rule.UNIFORMITY and self.graded > 0 and not self.grade

    @property
    def provisional(self) -> bool:
        """Whether samples still wait for a person, or for a weight that the terms need."""
        return self.waiting > 0 or (self.terms.needs_weights and self.unweighed > 0)

    @property
    def weight_kg(self) -> float:
        """The weight of the samples with a grade."""
        return sum(self.weights_g.values()) / 1000

    @property
    def shares(self) -> dict[str, float]:
        """Each grade's part of the whole, from 0 to 1."""
        amounts = self.weights_g if self.by_weight else self.grades
        total = sum(amounts.values()) or 1
        return {grade: amount / total for grade, amount in amounts.items()}

    @property
    def values(self) -> dict[str, Decimal | None]:
        """What each grade in the lot is worth; None where the price list lacks it."""
        present = (grade for grade, count in self.grades.items() if count)
        return {grade: self.terms.value(grade, self.weights_g[grade]) for grade in present}

    @property
    def value(self) -> Decimal | None:
        """The lot's worth. None where a price or a weight is missing: a part would mislead."""
        values = self.values.values()
        if not self.terms.prices or self.unweighed or None in values:
            return None
        return sum(filter(None, values), Decimal("0.00"))


def summarise_lot(project: Project, lot_id: int) -> LotSummary:
    """Summarise a lot as it stands, or as it was closed."""
    return summarise(project, project.lots.get(lot_id))


def summarise(project: Project, lot: Lot) -> LotSummary:
    """Return what a lot's closing stored, or else work it out under the product's terms."""
    if lot.result:
        return _adapter().validate_python({**lot.result, "lot": lot})
    return _work_out(project, lot, project.history.distribution(lot.id), terms_of(project, lot))


def terms_of(project: Project, lot: Lot) -> Terms:
    """Return the terms that hold for a lot. A void one has none, nor one closed in version 1."""
    if lot.is_open:
        return _terms_while_open(project, lot)
    return Terms.model_validate(lot.result["terms"]) if lot.result else Terms()


def last_closing_terms(project: Project, lot: Lot) -> Terms | None:
    """Return the terms under which a lot was last closed, if it ever stored any."""
    result = _last_details(project, lot, Act.CLOSE_LOT).get("result")
    return Terms.model_validate(result["terms"]) if result else None


def outdated_terms(project: Project, lot: Lot) -> Terms | None:
    """Return the `last_closing_terms`, if the lot's product now has others."""
    terms = last_closing_terms(project, lot)
    return None if terms == project.products.terms(lot.product) else terms


def _terms_while_open(project: Project, lot: Lot) -> Terms:
    kept = _last_details(project, lot, Act.REOPEN_LOT).get("terms")
    return project.products.terms(lot.product) if kept is None else Terms.model_validate(kept)


def _last_details(project: Project, lot: Lot, act: Act) -> Json:
    logged = project.acts.of_lot(lot.id) if lot.closings else []
    return next((each.details for each in reversed(logged) if each.act is act), {})


def closing_result(project: Project, lot: Lot) -> Json:
    """Return the summary of a lot that is being closed, in the form in which it is stored."""
    found, terms = project.history.distribution(lot.id), _terms_while_open(project, lot)
    return _adapter().dump_python(
        _work_out(project, lot, found, terms), mode="json", exclude={"lot"}
    )


@cache
def _adapter() -> TypeAdapter[LotSummary]:
    return TypeAdapter(LotSummary)


def _work_out(project: Project, lot: Lot, found: Distribution, terms: Terms) -> LotSummary:
    tables = _tables(project, lot, found)
    order, scale = _table_order(tables[0], found) if tables else _order(project, lot, found)
    by_weight = terms.by_weight and not found.unweighed
    amounts = {grade: (found.weights_g if by_weight else found.grades)[grade] for grade in order}
    rule = Rule.MEDIAN if scale else Rule.COMMONEST
    off_scale = tuple(grade for grade in order if scale and grade not in scale)
    grade, tied = overall_grade({k: n for k, n in amounts.items() if k not in off_scale}, rule)
    if tables and tables[0].has_uniformity:
        rule, grade, tied, off_scale = Rule.UNIFORMITY, tables[0].lot_grade(amounts), (), ()
    standing = None
    if terms.limits:
        incomplete = found.waiting > 0 or by_weight != terms.by_weight
        reads_factors = any(limit.factors for limit in terms.limits)
        samples = _observed(project, lot, by_weight, tables) if reads_factors else ()
        facts = LotFacts(amounts, found.grades.total(), incomplete, lot.details.declared, samples)
        standing = judge(terms.limits, facts)
    return LotSummary(
        lot=lot,
        grades={grade: found.grades[grade] for grade in order},
        unsettled=dict(found.unsettled),
        rule=rule,
        grade=grade,
        tied=tied,
        simulated=found.simulated,
        off_scale=off_scale,
        weights_g={grade: found.weights_g[grade] for grade in order},
        unweighed=found.unweighed,
        by_weight=by_weight,
        rejected=found.rejected,
        rejected_g=found.rejected_g,
        void=found.void,
        terms=terms,
        standing=standing,
        certificate=_certificate_number(lot),
        schemes=tuple(dict.fromkeys(each.title for each in tables)),
    )


def _tables(project: Project, lot: Lot, found: Distribution) -> list[TableScheme]:
    """List the tables that graded a lot; for an empty one, that which will."""
    if found.total > found.unsettled[Status.REFUSED]:
        return project.schemes.of_lot(lot.id)
    return [version.scheme] if (version := project.schemes.current(lot.product)) else []


def _table_order(table: TableScheme, found: Distribution) -> tuple[Sequence[str], Sequence[str]]:
    """A table may have dozens of grades, so only those in the lot are listed."""
    present = [grade for grade in table.scale if grade in found.grades]
    return [*present, *sorted(set(found.grades) - set(present))], table.scale


def _order(project: Project, lot: Lot, found: Distribution) -> tuple[Sequence[str], Sequence[str]]:
    """Order the grades by the lot's main model. A few strays from elsewhere keep its scale."""
    model_id = project.history.main_model(lot.id)
    model = project.models.get(model_id) if model_id else project.models.current(lot.product)
    known = model.summary if model else {}
    classes, own_scale = known.get("classes", ()), known.get("scale", ())
    order, scale = ordered_classes([*classes, *found.grades], own_scale)
    if not scale and classes and (scale := ordered_classes(classes, own_scale)[1]):
        strays = [grade for grade in order if grade not in scale]
        if 2 * sum(found.grades[grade] for grade in strays) >= found.grades.total():
            return order, ()
        return [*(grade for grade in scale if grade in order), *strays], scale
    return order, scale


def _observed(
    project: Project, lot: Lot, by_weight: bool, tables: Sequence[TableScheme]
) -> list[Observed]:
    specs = (spec for table in tables for spec in table.factors)
    asked = {spec.name.casefold() for spec in specs if spec.source is Source.ENTERED}
    search = Search(lot_id=lot.id)
    factors, results = project.history.factors(search), project.lab_results.found_by(search)
    return [
        Observed(
            (by_weight and entry.details.weight_g) or 1,
            _counted(
                entry, factors.get(entry.sample_id, {}), results.get(entry.sample_id, {}), asked
            ),
        )
        for entry in project.history.of_lot(lot.id)
        if entry.final_grade
    ]


def _counted(
    entry: Entry, factors: Properties, results: Properties, asked: Collection[str]
) -> dict[str, float | str]:
    """Take the numbers that the grade rests on: entered ones where the scheme `asked` for them.

    Where a model withheld a number, the laboratory's counts, or else an entered one.
    """
    counted = {name.casefold(): each.value for name, each in factors.items()}
    for name, estimate in entry.verdict.values.items():
        entered = _number(find_property(factors, ENTERED.format(name)), estimate.unit)
        in_order = (
            entered if name.casefold() in asked else None,
            estimate.value,
            _number(find_property(results, name), estimate.unit),
            entered,
        )
        counted[name.casefold()] = next((each for each in in_order if each is not None), WITHHELD)
    return counted


def _number(found: Property | None, unit: str) -> float | None:
    if found is None or isinstance(found.value, str) or found.unit not in ("", unit or found.unit):
        return None
    return found.value


def _certificate_number(lot: Lot) -> str:
    """The year, the lot's number, four letters that tell benches apart, and any later issue."""
    if lot.closed_at is None or lot.void_reason:
        return ""
    number = f"{lot.opened_at.astimezone():%Y}-{lot.id:05}-{lot.uid[:4].upper()}"
    return number if lot.closings == 1 else f"{number}/{lot.closings}"


def overall_grade(grades: Mapping[str, int], rule: Rule) -> tuple[str, tuple[str, ...]]:
    """Give the overall grade of amounts in the scale's order, and the grades that tied for it."""
    total = sum(grades.values())
    if not total:
        return "", ()
    if rule is Rule.COMMONEST:
        most = max(grades.values())
        best = tuple(grade for grade, count in grades.items() if count == most)
        return (best[0], ()) if len(best) == 1 else ("", best)
    reached = dict(zip(grades, accumulate(grades.values()), strict=True))
    earlier = next(grade for grade, count in reached.items() if 2 * count >= total)
    later = next(grade for grade, count in reached.items() if 2 * count > total)
    return later, () if earlier == later else (earlier, later)
