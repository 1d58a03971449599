"""A grader's session: who grades which lot with which model, and the sample on the bench."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Self

from instruments.errors import Problem
from instruments.readings import Origin
from workbench.bench.grade.settling import REJECT, needs_reason
from workbench.bench.instrument_kinds import instrument_kind
from workbench.bench.people import require
from workbench.bench.record import close_lot, reopen_lot
from workbench.bench.schemes.binding import BoundScheme, graded_products, scheme_for
from workbench.bench.schemes.hand_factors import HandFactors
from workbench.grading.assessment import Assessment
from workbench.grading.limits import FactorSpec
from workbench.grading.table import TableScheme
from workbench.grading.terms import Terms
from workbench.project.acts import Act, Signature
from workbench.project.entries import Entry
from workbench.project.lots import Lot
from workbench.project.models import ModelKind, StoredModel
from workbench.project.pending import PART_NOTE, TAG_NOTE, Tag
from workbench.project.project import Project
from workbench.samples import Sample

if TYPE_CHECKING:
    from workbench.models.model import Model

SHORTCUTS = "demo_shortcuts"
"""The key of the demo's (instrument, product) pairs, between which one key turns."""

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
    """The operator, product, lot and scheme in force. Each change returns a new session.

    After `loaded`, `scheme` has its models, or else `trouble` says why it cannot be used. Where no
    table decides, `models` are the approved ones to choose among, the one in use first. `shortcut`
    is the instrument and product that the demo has one key away.
    """

    project: Project
    illuminant: str = "F7"
    operator: str = ""
    operators: tuple[str, ...] = ()
    product: str = ""
    products: tuple[str, ...] = ()
    lot: Lot | None = None
    models: tuple[StoredModel, ...] = ()
    scheme: BoundScheme | None = None
    trouble: Problem | None = None
    terms: Terms = field(default_factory=Terms)
    by_hand: HandFactors = field(default_factory=HandFactors)
    shortcut: tuple[str, str] | None = None

    @property
    def usable_scheme(self) -> BoundScheme | None:
        return self.scheme if self.scheme and self.scheme.is_loaded and not self.trouble else None

    @property
    def table(self) -> TableScheme | None:
        return self.scheme.table if self.scheme else None

    @property
    def model(self) -> Model | None:
        """The model whose class is the grade, if there is one."""
        return scheme.classifier if (scheme := self.usable_scheme) else None

    @property
    def roles(self) -> tuple[str, ...]:
        """The instruments that each sample goes through."""
        return scheme.roles if (scheme := self.usable_scheme) else ()

    @property
    def ready(self) -> bool:
        return bool(self.operator and self.usable_scheme and self.lot and self.lot.is_open)

    def resumed(self) -> Self:
        """Go on with the lot that was left open, or else with the product of the last lot.

        Only the demo signs anybody in unasked.
        """
        project = self.project
        lot = project.lots.current()
        last = lot or next(iter(project.lots.all()), None)
        stand_ins = project.operators.all() if project.values.get("demo") else ()
        operator = self.operator or next(iter(stand_ins), "")
        session = replace(self, lot=lot, operator=operator, by_hand=HandFactors.recall(project))
        return session.with_product(last.product if last else "")

    def with_operator(self, name: str) -> Self:
        known = self.project.operators.add(name)
        return replace(self, operator=known, operators=tuple(self.project.operators.all()))

    def with_product(self, product: str) -> Self:
        """Turn to a product as the project has it now; to the first, if this one has no model."""
        project = self.project
        products = tuple(graded_products(project))
        product = product if product in products else next(iter(products), "")
        scheme = scheme_for(project, product)
        approved = partial(project.models.approved, product)
        models = [] if scheme and scheme.table else approved() or approved(ModelKind.NUMBERS)
        same_lot = self.lot if self.lot and self.lot.product == product else None
        pairs = project.values.get(SHORTCUTS, ())
        shortcuts = ((role, other) for role, other in pairs if other != product)
        return replace(
            self,
            operators=tuple(project.operators.all()),
            product=product,
            products=products,
            lot=same_lot and project.lots.get(same_lot.id),
            models=tuple(models),
            scheme=scheme and scheme.reusing(self.scheme),
            trouble=None,
            terms=project.products.terms(product),
            shortcut=next(shortcuts, None),
        )

    def with_chosen_product(self, product: str) -> Self:
        """As `with_product`. Only the demo goes on with that product's open lot unasked."""
        session = self.with_product(product)
        lots = self.project.lots.all() if self.project.values.get("demo") else ()
        left_open = (lot.name for lot in lots if lot.is_open and lot.product == session.product)
        name = None if session.lot else next(left_open, None)
        return session.with_lot(name) if name else session

    def with_shortcut_taken(self) -> Self:
        return self.with_chosen_product(self.shortcut[1]) if self.shortcut else self

    def with_model(self, model_id: int, by: Signature | None = None) -> Self:
        """Make another approved model the current one. The one it replaces stays approved."""
        if model_id not in {each.id for each in self.with_product(self.product).models}:
            raise Problem(f"That model is not approved for “{self.product}”.")
        self.project.models.approve(model_id, self._allowed(Act.APPROVE_MODEL, by))
        return self.with_product(self.product)

    def with_model_before(self, by: Signature | None = None) -> Self:
        kind = self.models[0].kind if self.models else ModelKind.CLASSES
        self.project.models.go_back(self.product, self._allowed(Act.APPROVE_MODEL, by), kind)
        return self.with_product(self.product)

    def loaded(self) -> Self:
        """Open the models, which takes a while, and check that they fit the bench's illuminant."""
        if self.scheme is None:
            return self
        try:
            scheme = self.scheme.loaded(self.project)
            scheme.check_illuminant(self.illuminant)
        except Problem as problem:
            return replace(self, trouble=problem)
        return replace(self, scheme=scheme, trouble=None)

    def with_next_level(self, spec: FactorSpec) -> Self:
        """Turn a hand factor to its next level, for this lot's next samples."""
        level = self.by_hand.next_level(spec, self.lot)
        by_hand = self.by_hand.with_level(self.lot_id, spec.name, level)
        by_hand.keep(self.project)
        return replace(self, by_hand=by_hand)

    def with_hand_factors(self, sample: Sample) -> Sample:
        """Give a sample the levels that the grader has entered."""
        return self.by_hand.given_to(sample, self.table, self.lot)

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

    def with_lot_reopened(
        self, reason: str, by: Signature | None = None, new_terms: bool = False
    ) -> Self:
        by = by or Signature(self.operator)
        return replace(self, lot=reopen_lot(self.project, self.lot_id, reason, by, new_terms))

    def misfit(self, role: str, origin: Origin | None) -> Problem | None:
        """Say why the connected instrument does not suit the model, if it does not."""
        try:
            for model in self.scheme.sample_models if self.scheme else ():
                if origin:
                    model.card.expects.check_instrument(instrument_kind(role).CHANNEL, origin)
        except Problem as problem:
            return problem
        return None

    def is_unproved(self, role: str, origin: Origin | None) -> bool:
        """Whether the connected instrument is a unit that some model has not been proved on."""
        channel = instrument_kind(role).CHANNEL
        models = self.scheme.sample_models if self.scheme else ()
        sources = (model.card.expects.channels.get(channel) for model in models)
        return any(origin and source and source.unproved(origin) for source in sources)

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

    def grade(self, sample: Sample, tag: Tag = _NO_TAG) -> tuple[Entry, Assessment]:
        """Grade a sample and save its verdict. Trying again, for any reason, saves no second."""
        if (scheme := self.usable_scheme) is None:
            raise self.trouble or Problem("There is no approved model to grade with.")
        sample = self.with_hand_factors(sample)
        assessment = scheme.assess(sample)
        tag = self.usable(tag)
        entry = self.project.history.save(
            replace(sample, notes={**sample.notes, TAG_NOTE: tag.id}) if tag.id else sample,
            assessment,
            lot_id=self.lot_id,
            operator=self.operator,
            simulated=scheme.simulated,
            details=tag.details,
            retake=tag.retake,
        )
        return entry, assessment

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
