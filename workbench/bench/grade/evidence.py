"""What a grader is shown beside a verdict: the sample, its readings, and what it resembles."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from instruments.errors import Problem
from instruments.files.photos import load_pixels, thumbnail_jpeg
from instruments.readings import Floats, Kind, Unit
from workbench.bench.ftnir.spectra import conformed_curves, training_spectra
from workbench.bench.grade.close_up import Annotation, close_up
from workbench.bench.grade.grading import GradingSession
from workbench.bench.thumbnails import xyz_of
from workbench.features.colour import swatch_rgb
from workbench.grading.assessment import Assessment
from workbench.grading.factors import Factor
from workbench.grading.schemes import CLASS, MEASURED
from workbench.grading.table import TableScheme
from workbench.models.model import Finding, Model
from workbench.project.entries import Entry
from workbench.samples import Sample
from workbench.verdicts import Status

Swatch = tuple[int, ...] | bytes
"""An sRGB colour or a JPEG; empty for what the eye cannot see, such as an infrared spectrum."""

_PHOTO_PX = 1000


@dataclass(frozen=True, eq=False)
class Spectra:
    """A sample's own (x, y) curves, and its neighbours' (samples, points) over `x`."""

    x: Floats
    x_unit: Unit
    y_kind: Kind
    name: str
    own: list[tuple[Floats, Floats]]
    nearest_names: list[str]
    nearest: Floats
    simulated: bool


@dataclass(frozen=True)
class Evidence:
    """The swatches of a sample, of its readings and of its nearest neighbours.

    `nearest` names the closest training samples of the top two grades, and `grades` has a
    typical one of every grade. `factors` are those that a scheme reads, None where unknown.
    """

    swatch: Swatch = b""
    reading_swatches: tuple[Swatch, ...] = ()
    nearest: dict[str, list[tuple[str, Swatch]]] = field(default_factory=dict)
    grades: dict[str, Swatch] = field(default_factory=dict)
    sample: Sample | None = None
    spectra: Spectra | None = None
    """For a sample that has no swatch."""
    factors: dict[str, Factor | None] = field(default_factory=dict)
    annotations: tuple[Annotation, ...] = ()


def gather_evidence(
    session: GradingSession, entry: Entry, sample: Sample | None, made: Assessment | None
) -> Evidence:
    """Return a verdict's evidence. `sample` and `made` are at hand if it has just been given.

    Only the models that gave a verdict can explain it. A verdict stands without its evidence.
    """
    history, scheme = session.project.history, session.usable_scheme
    evidence, assessment = Evidence(), made or history.assessment(entry.sample_id)
    with suppress(Problem):
        sample = sample or history.sample(entry.sample_id)
        in_use = scheme if scheme and scheme.scheme == assessment.scheme else None
        if in_use and not made:
            made = in_use.assess(sample)
        if made and in_use and (model := in_use.classifier):
            evidence = evidence_of(model, sample, made.findings[in_use.scheme.predictors[CLASS]])
        else:
            evidence = _photo_evidence(sample, made)
    if isinstance(table := assessment.scheme, TableScheme):
        # The verdict itself shows the predicted numbers, so only those with a limit come again.
        shown = entry.verdict.values.keys() - {name for g in table.grades for name in g.limits}
        specs = (spec for spec in table.factors if spec.name not in shown)
        factors = {spec.name: table.factor(spec, assessment.factors) for spec in specs}
        refused = entry.verdict.status is Status.REFUSED
        grades: dict[str, Swatch] = dict.fromkeys(table.scale, b"")
        return replace(evidence, grades=grades, factors={} if refused else factors)
    if CLASS not in assessment.scheme.predictors:
        return replace(evidence, grades={MEASURED: b""})
    return evidence


def _photo_evidence(sample: Sample, made: Assessment | None) -> Evidence:
    """Give the photo with what was measured drawn on it, or else as it is."""
    pixels, annotations = close_up(made.photo, made.factors) if made and made.photo else (None, [])
    if pixels is None and sample.photos:
        pixels = load_pixels(sample.photos[0])
    picture = b"" if pixels is None else thumbnail_jpeg(pixels, _PHOTO_PX)
    return Evidence(picture, sample=sample, annotations=tuple(annotations))


def evidence_of(model: Model, sample: Sample, finding: Finding) -> Evidence:
    expects, table = model.card.expects, model.table
    light = (expects.illuminant, expects.observer or 2)

    def rgb_of(xyz: Floats) -> Swatch:
        return tuple(swatch_rgb(xyz, *light).tolist())

    def colour_in(features: Floats) -> Swatch:
        if not expects.illuminant:
            return b""
        return rgb_of(features[[table.feature_names.index(name) for name in "XYZ"]])

    photo = thumbnail_jpeg(load_pixels(sample.photos[0]), _PHOTO_PX) if sample.photos else b""
    if finding.features is None:
        return Evidence(photo, sample=sample)
    readings = [xyz_of(each, *light) for each in expects.spectra_on(sample, expects.colour_channel)]
    nearest = {
        grade: [(each.name, each.preview or colour_in(table.vectors[each.position])) for each in of]
        for grade, of in finding.neighbours.items()
    }
    grades = {}
    for grade in model.card.classes:
        if len(rows := np.flatnonzero(table.labels == grade)):
            grades[grade] = table.previews[rows[0]] or colour_in(table.vectors[rows].mean(axis=0))
    swatch = photo or colour_in(finding.features)
    spectra = _spectra(model, sample, finding) if expects.axis and not swatch else None
    return Evidence(swatch, tuple(map(rgb_of, readings)), nearest, grades, sample, spectra)


def _spectra(model: Model, sample: Sample, finding: Finding) -> Spectra:
    expects, neighbours = model.card.expects, finding.neighbours.get(finding.verdict.grade, ())
    own, nearest = conformed_curves(sample, expects), [each.position for each in neighbours]
    quantities = expects.x, expects.x_unit, expects.y_kind
    simulated = sample.simulated or model.card.simulated
    names, spectra = [each.name for each in neighbours], training_spectra(model)[nearest]
    return Spectra(*quantities, sample.name, own, names, spectra, simulated)
