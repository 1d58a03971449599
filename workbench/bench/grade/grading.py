"""A grader's session: who grades which lot with which model, and the sample on the bench."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from instruments.errors import Problem
from instruments.readings import Origin
from workbench.bench.grade.settling import REJECT, needs_reason
from workbench.bench.instrument_kinds import instrument_kind, instruments_for
from workbench.bench.people import require
from workbench.bench.record import close_lot, reopen_lot
from workbench.grading.assessment import assess
from workbench.grading.schemes import ClassifierScheme
from workbench.grading.terms import Terms
from workbench.project.acts import Act, Signature
from workbench.project.entries import Entry
from workbench.project.lots import Lot
from workbench.project.models import StoredModel
from workbench.project.pending import PART_NOTE, TAG_NOTE, Tag
from workbench.project.project import Project
from workbench.samples import Sample

if TYPE_CHECKING:
    from workbench.models.model import Finding, Model


_NO_TAG = Tag()


@dataclass(frozen=True)
class Assembly:
    """A sample that goes from instrument to instrument, in the order of `roles`.

    `earlier` is what the instruments before this `turn` gave, and `part` what this one has so far.
    """

    roles: tuple[str, ...]
    turn: int = 0
    earlier: Sample | None = None
    part: Sample | None = None

    @property
    def role(self) -> str:
        """The instrument whose turn it is; none once the sample is complete."""
        return self.roles[self.turn] if self.turn < len(self.roles) else ""

    @property
    def sample(self) -> Sample | None:
        """All readings so far, under the name and id that the first instrument gave."""
        if self.earlier and self.part:
            readings = self.earlier.readings + self.part.readings
            return replace(
                self.earlier, readings=readings, notes={**self.part.notes, **self.earlier.notes}
            )
        return self.earlier or self.part

    @property
    def pending_id(self) -> str:
        """The id of the pending sample that is a part of this one, if any is."""
        return self.sample.notes.get(PART_NOTE, "") if self.sample else ""

    def grown(self, part: Sample | None) -> Assembly:
        return replace(self, part=part)

    def passed_on(self, part: Sample) -> Assembly:
        """Take this instrument's finished part, and turn to the next."""
        return Assembly(self.roles, self.turn + 1, self.grown(part).sample)


@dataclass(frozen=True)
class GradingSession:
    """The operator, product, lot and model in force. Each change returns a new session.

    `models` are the product's approved ones, and the first of them grades. After `loaded` it is
    in `model`, or else `trouble` says why it cannot be used.
    """

    project: Project
    illuminant: str = "F7"
    operator: str = ""
    operators: tuple[str, ...] = ()
    product: str = ""
    products: tuple[str, ...] = ()
    lot: Lot | None = None
    models: tuple[StoredModel, ...] = ()
    model: Model | None = None
    trouble: Problem | None = None
    terms: Terms = field(default_factory=Terms)

    @property
    def roles(self) -> tuple[str, ...]:
        """The instruments that each sample goes through."""
        return tuple(instruments_for(self.model)) if self.model else ()

    @property
    def ready(self) -> bool:
        return bool(self.operator and self.model and self.lot and self.lot.is_open)

    def resumed(self) -> Self:
        """Go on with the lot that was left open, or else with the product of the last lot.

        Only the demo signs anybody in unasked.
        """
        project = self.project
        lot = project.lots.current()
        last = lot or next(iter(project.lots.all()), None)
        stand_ins = project.operators.all() if project.values.get("demo") else ()
        operator = self.operator or next(iter(stand_ins), "")
        return replace(self, lot=lot, operator=operator).with_product(last.product if last else "")

    def with_operator(self, name: str) -> Self:
        known = self.project.operators.add(name)
        return replace(self, operator=known, operators=tuple(self.project.operators.all()))

    def with_product(self, product: str) -> Self:
        """Turn to a product as the project has it now; to the first, if this one has no model."""
        project = self.project
        products = tuple(project.models.products())
        product = product if product in products else next(iter(products), "")
        models = tuple(project.models.approved(product))
        same_model = [each.id for each in models[:1]] == [each.id for each in self.models[:1]]
        same_lot = self.lot if self.lot and self.lot.product == product else None
        return replace(
            self,
            operators=tuple(project.operators.all()),
            product=product,
            products=products,
            lot=same_lot and project.lots.get(same_lot.id),
            models=models,
            model=self.model if same_model else None,
            trouble=None,
            terms=project.products.terms(product),
        )

    def with_model(self, model_id: int, by: Signature | None = None) -> Self:
        """Make another approved model the current one. The one it replaces stays approved."""
        if model_id not in {each.id for each in self.project.models.approved(self.product)}:
            raise Problem(f"That model is not approved for “{self.product}”.")
        self.project.models.approve(model_id, self._allowed(Act.APPROVE_MODEL, by))
        return self.with_product(self.product)

    def with_model_before(self, by: Signature | None = None) -> Self:
        self.project.models.go_back(self.product, self._allowed(Act.APPROVE_MODEL, by))
        return self.with_product(self.product)

    def loaded(self) -> Self:
        """Open the model, which takes a while, and check that it fits the bench's illuminant."""
        from workbench.models.model_file import load_model

        if not self.models:
            return self
        try:
            model = self.model or load_model(self.project.models.path(self.models[0].id))
            model.card.expects.check_illuminant(self.illuminant)
        except Problem as problem:
            return replace(self, model=None, trouble=problem)
        return replace(self, model=model, trouble=None)

    def with_lot(self, name: str) -> Self:
        """Start a lot or go on with an open one. A closed one is taken up, but stays closed."""
        lot = self.project.lots.find(name, self.product)
        if lot is None or lot.is_open:
            lot = self.project.lots.start(name, self.product)
        return replace(self, lot=lot)

    def with_scanned_lot(self, name: str) -> Self:
        """As `with_lot`, but the name of another product's lot turns to that product."""
        products = [lot.product for lot in self.project.lots.named(name)]
        if not products or self.product in products:
            return self.with_lot(name)
        turned = self.with_product(products[-1])
        if turned.product != products[-1]:
            raise Problem(f"“{name}” is a lot of “{products[-1]}”, which has no approved model.")
        return turned.with_lot(name)

    def with_lot_closed(self) -> Self:
        return replace(self, lot=close_lot(self.project, self.lot_id, Signature(self.operator)))

    def with_lot_reopened(self, reason: str, by: Signature | None = None) -> Self:
        by = by or Signature(self.operator)
        return replace(self, lot=reopen_lot(self.project, self.lot_id, reason, by))

    def misfit(self, role: str, origin: Origin | None) -> Problem | None:
        """Say why the connected instrument does not suit the model, if it does not."""
        try:
            if self.model and origin:
                self.model.card.expects.check_instrument(instrument_kind(role).CHANNEL, origin)
        except Problem as problem:
            return problem
        return None

    def keep(self, assembly: Assembly) -> None:
        """Save the unfinished sample with its lot, or forget it if it has no readings."""
        if sample := assembly.sample:
            details = {
                "instruments": list(assembly.roles[: assembly.turn + 1]),
                "earlier_readings": len(assembly.earlier.readings) if assembly.earlier else 0,
            }
            self.project.lots.keep_in_progress(self.lot_id, sample, details)
        else:
            self.project.lots.discard_in_progress(self.lot_id)

    def unfinished(self) -> Assembly:
        """Give the sample that the lot was left with, if it was begun on this model's route."""
        kept = self.project.lots.in_progress(self.lot.id) if self.lot else None
        visited = tuple(kept.details.get("instruments", ())) if kept else ()
        if not (kept and visited) or self.roles[: len(visited)] != visited:
            return Assembly(self.roles)
        count, readings = kept.details["earlier_readings"], kept.sample.readings
        earlier, part = (
            replace(kept.sample, readings=some) if some else None
            for some in (readings[:count], readings[count:])
        )
        return Assembly(self.roles, len(visited) - 1, earlier, part)

    def usable(self, tag: Tag) -> Tag:
        """Return a tag, or an empty one if it would count a bale or a weight a second time."""
        history, lot_id = self.project.history, self.lot_id
        if not tag.id or self.project.pending.is_spent(tag, lot_id):
            return _NO_TAG
        earlier = tag.retake and history.find(tag.retake.sample_id)
        if tag.retake and not (earlier and earlier.lot_id == lot_id and not earlier.void):
            return _NO_TAG
        holder = history.find_bale(tag.details.bale, lot_id)
        return tag if holder in (None, earlier) else _NO_TAG

    def grade(self, sample: Sample, tag: Tag = _NO_TAG) -> tuple[Entry, Finding]:
        """Grade a sample and save its verdict. Trying again, for any reason, saves no second."""
        if self.model is None:
            raise self.trouble or Problem("There is no approved model to grade with.")
        key = self.models[0].hash
        assessment = assess(sample, ClassifierScheme(model=key), {key: self.model})
        tag = self.usable(tag)
        entry = self.project.history.save(
            replace(sample, notes={**sample.notes, TAG_NOTE: tag.id}) if tag.id else sample,
            assessment,
            lot_id=self.lot_id,
            operator=self.operator,
            simulated=self.model.card.simulated,
            details=tag.details,
            retake=tag.retake,
        )
        return entry, assessment.findings[key]

    def decide(self, entry: Entry, grade: str, reason: str = "") -> Entry:
        """Settle, confirm or override a grade in this operator's name, or `REJECT` the sample."""
        history = self.project.history
        if needs_reason(entry, grade) and not reason.strip():
            raise Problem("Enter a reason for this grade.")
        if grade == REJECT:
            return history.reject(entry.sample_id, operator=self.operator, reason=reason)
        return history.decide(entry.sample_id, grade, operator=self.operator, reason=reason)

    def move(self, entry: Entry, lot_name: str, reason: str, by: Signature) -> Entry:
        """Move a sample to the lot of this name, which is started if there is none."""
        lots = self.project.lots
        lot = lots.find(lot_name, self.product) or next(iter(lots.named(lot_name)), None)
        if lot is None:
            lot = lots.start(lot_name, self.product)
            lots.start(entry.lot_name, self.product)  # It stays the one to resume.
        return self.project.placements.move(entry.sample_id, lot.id, reason, by)

    def _allowed(self, act: Act, by: Signature | None) -> Signature:
        require(self.project, act, signature := by or Signature(self.operator))
        return signature

    @property
    def lot_id(self) -> int:
        if self.lot is None:
            raise Problem("Start a lot first.")
        return self.lot.id
