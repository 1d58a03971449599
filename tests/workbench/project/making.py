"""Small samples for the project's tests. Equal seeds give equal readings."""

import numpy as np

from instruments.readings import Kind, Photo, Spectrum, Unit, content_hash
from workbench.grading.assessment import Assessment
from workbench.grading.factors import predicted_factor
from workbench.grading.schemes import CLASS, ClassifierScheme
from workbench.samples import Sample
from workbench.verdicts import Status, Verdict

AXIS_NM = np.arange(400.0, 701.0, 10.0)
PALE = Verdict(Status.GRADED, "Pale", "Deep", {"Pale": 0.9, "Deep": 0.1})
UNSURE = Verdict(Status.BORDERLINE, "Pale", "Deep", {"Pale": 0.55, "Deep": 0.45})


def spectrum(seed, **fields):
    y = np.random.default_rng(seed).random(AXIS_NM.size)
    return Spectrum(f"spot {seed}", AXIS_NM, y, Unit.NM, Kind.REFLECTANCE, **fields)


def photo(seed, size=2000, **fields):
    return Photo(f"photo {seed}", np.random.default_rng(seed).bytes(size), **fields)


def leaf(seed, spots=1, **fields):
    return Sample(f"leaf {seed}", tuple(spectrum((seed, n)) for n in range(spots)), **fields)


def tray(seed, size=2000, **fields):
    return Sample(f"tray {seed}", (photo(seed, size),), **fields)


def stored_readings(project):
    return [path for path in (project.folder / "readings").rglob("*") if path.is_file()]


def fingerprint(folder):
    return {path: content_hash(path) for path in folder.rglob("*") if path.is_file()}


def classified(stored_model, verdict):
    """Give the assessment of a sample on which a model gave this verdict."""
    factor = predicted_factor(CLASS, stored_model.hash, verdict)
    return Assessment(ClassifierScheme(model=stored_model.hash), (factor,), verdict)


class Bench:
    """A lot and a model, to save verdicts with."""

    def __init__(self, project):
        self.project = project
        self.model = project.models.add(b"first model", "First", "Tobacco")
        self.lot = project.lots.start("Lot 1", "Tobacco")

    def save(self, sample, verdict=PALE, **fields):
        usual = {"lot_id": self.lot.id, "operator": "Ana"}
        return self.project.history.save(sample, classified(self.model, verdict), **usual | fields)
