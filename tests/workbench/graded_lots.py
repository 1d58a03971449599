"""Lots with verdicts in them, and the text of a printed report."""

import shutil
import subprocess
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from instruments.readings import Origin
from tests.workbench.project.making import classified, leaf, spectrum
from workbench.bench.record import set_terms, void_sample
from workbench.grading.specifications import CountLimit, ShareLimit
from workbench.grading.terms import Terms
from workbench.project.acts import Signature
from workbench.project.entries import SampleDetails
from workbench.project.lots import LotDetails
from workbench.samples import Sample
from workbench.verdicts import Cause, Status, Verdict

ANA = Signature("Ana")
SCALE = ("Pale", "Soft", "Hard", "Deep")
HOSTILE_NAMES = ("=1+1", "<b>x", "a/b", "云南 {lot} %1")
UNSURE = Verdict(Status.BORDERLINE, "Pale", "Soft", {"Pale": 0.55, "Soft": 0.45})
REFUSED = Verdict(Status.REFUSED, cause=Cause.BLURRED)


def bale(number, weight_kg):
    return SampleDetails(f"B{number}", weight_kg)


class GradedLot:
    """A lot that takes verdicts, or grades that stand for sure verdicts."""

    def __init__(self, project, *verdicts, name="Lot 1", scale=SCALE):
        self.project = project
        summary = {"classes": SCALE, "scale": scale}
        self.model = project.models.add(repr(summary).encode(), "First", "Tobacco", summary)
        self.lot = project.lots.start(name, "Tobacco")
        self.entries = []
        for verdict in verdicts:
            self.add(verdict)

    def add(self, verdict, sample=None, operator="Ana", **fields):
        if isinstance(verdict, str):
            verdict = Verdict(Status.GRADED, verdict, probabilities={verdict: 0.9})
        sample = sample or leaf(len(self.entries) + 1)
        usual = {"lot_id": self.lot.id, "operator": operator}
        assessment = classified(self.model, verdict)
        self.entries.append(self.project.history.save(sample, assessment, **usual, **fields))
        return self.entries[-1]

    def decide(self, place, grade, reason="", operator="Bo", **fields):
        sample_id = self.entries[place].sample_id
        self.project.history.decide(sample_id, grade, operator=operator, reason=reason, **fields)

    def add_calibrated(self, verdict):
        """Add a simulated sample, whose instrument had a tile check that failed and one after."""
        calibration = self.project.calibrations.add("CM-700d 17")
        tile = "CM-700d 17, specular excluded, F7"
        self.project.tiles.set_reference(tile, (50, 0, 0), 1.0)
        for day, delta_e in ((1, 1.4), (2, 0.2)):
            at = datetime(2020, 3, day, 12, tzinfo=UTC)
            self.project.tiles.record(
                tile, (50, 0, 0), delta_e, operator="Ana", simulated=True, at=at
            )
        origin = Origin("CM-700d", "17", {"specular": "excluded"}, calibration.id, simulated=True)
        return self.add(verdict, Sample("Checked", (spectrum(0, origin=origin),)))


def pages_of(pdf):
    """Give each page's text as another program reads it, with single spaces."""
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    read = subprocess.run(
        ["pdftotext", "-layout", "-enc", "UTF-8", pdf, "-"], check=True, capture_output=True
    )
    return [" ".join(page.split()) for page in read.stdout.decode().split("\f")[:-1]]


TERMS = Terms(
    limits=[CountLimit(least=2), ShareLimit(grades=["Deep"], most=40)],
    prices={"Pale": Decimal("2.455"), "Deep": Decimal("1.10")},
    currency="USD",
    by_weight=True,
    lot_fields=["Village"],
)


def bought_lot(project, name="Lot 1", supplier="Li Ming"):
    """Give an open lot of 145.35 kg worth 268.43, with a void and a rejected bale besides."""
    set_terms(project, "Tobacco", TERMS, ANA)
    graded = GradedLot(project, name=name)
    project.lots.describe(graded.lot.id, LotDetails(supplier, fields={"Village": "Yuxi"}), ANA)
    bales = (("Pale", 80.1), ("Deep", 30), ("Deep", 35.25), ("Pale", 11), (UNSURE, 12))
    for number, (grade, weight_kg) in enumerate(bales, 1):
        graded.add(grade, details=bale(number, weight_kg))
    void_sample(project, graded.entries[3].sample_id, "Test leaf", ANA)
    project.history.reject(graded.entries[4].sample_id, operator="Ana", reason="Mould")
    return graded
