"""Grading samples that were read from files into a lot, as `leafbench grade --project` does."""

import uuid
from dataclasses import replace

from instruments.errors import FileProblem, Problem
from workbench.bench.collect.properties import ambiguities
from workbench.bench.grade.grading import GradingSession
from workbench.bench.grade.scanning import weight_kg
from workbench.bench.schemes.binding import graded_products
from workbench.project.entries import Entry, SampleDetails
from workbench.project.pending import Tag
from workbench.project.project import Project
from workbench.samples import Sample, find_property

BALE = "bale"
_WEIGHTS = ("net weight", "weight", "weight_kg", "weight kg")


def session_for(project: Project, product: str, operator: str, illuminant: str) -> GradingSession:
    """Return a session with the product's scheme loaded, or say why there is none."""
    products = {name.casefold(): name for name in graded_products(project)}
    if not (known := products.get(product.strip().casefold())):
        listed = ", ".join(f"“{name}”" for name in products.values()) or "none"
        raise Problem(f"“{product}” has no approved model. These products have one: {listed}.")
    session = (
        GradingSession(project, illuminant).with_operator(operator).with_product(known).loaded()
    )
    if session.trouble:
        raise session.trouble
    return session


def grade_once(session: GradingSession, sample: Sample, bale: str = "") -> tuple[Entry, bool]:
    """Grade a sample into the session's lot, and say whether it is new there.

    Readings that the lot has already are not graded again, so a batch can be run twice. The
    properties `bale`, `weight` in kg and `note` become the sample's details.
    """
    history = session.project.history
    if earlier := history.find_readings(sample, session.lot_id):
        return earlier, False
    if unclear := ambiguities(sample.properties):
        raise FileProblem(sample.name, unclear[0])
    details = _details(sample, bale)
    if history.find_bale(details.bale, session.lot_id):
        raise FileProblem(sample.name, f"is the bale “{details.bale}”, which the lot has already")
    # A project's dataset gives samples whose ids may have verdicts in other lots.
    fresh = replace(sample, id=uuid.uuid4().hex) if history.find(sample.id) else sample
    return session.grade(fresh, Tag.new(details, None))[0], True


def _details(sample: Sample, bale: str) -> SampleDetails:
    named, note = (find_property(sample.properties, name) for name in (BALE, "note"))
    weight = next(filter(None, (find_property(sample.properties, n) for n in _WEIGHTS)), None)
    if weight and weight.unit.casefold() not in ("", "kg"):
        raise FileProblem(sample.name, f"has the weight “{weight}”, which is no number of kg")
    kg = weight.value if weight else None
    kg = weight_kg(kg) if isinstance(kg, str) else kg
    return SampleDetails(str(named or bale), kg, str(note or ""))
