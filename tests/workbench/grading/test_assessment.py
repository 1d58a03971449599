from dataclasses import replace

import numpy as np
import pytest

from instruments.errors import Problem
from tests.small_models import approve, leaf_model, leaves
from workbench.features.colour import colour_coordinates
from workbench.grading import scheme_kinds
from workbench.grading.assessment import assess
from workbench.grading.factors import Factor, Source
from workbench.grading.schemes import ClassifierScheme, Scheme
from workbench.samples import Property, Sample
from workbench.verdicts import Status, Verdict

KNOWN = {"moisture": Property(14.5, "%"), "class": Property("1")}


class TwoOpinions(Scheme):
    """Made up: two models must agree, and the leaf must be dry."""

    first: str
    second: str

    @property
    def predictors(self):
        return {"first": self.first, "second": self.second}

    def decide(self, factors):
        value = {each.name: each.value for each in factors}
        sure = value["first"] == value["second"] and value["moisture"] < 14
        return Verdict(Status.GRADED if sure else Status.BORDERLINE, value["first"])


@pytest.fixture
def leaf():
    return replace(leaves(1, seed=5)[1], properties=KNOWN)


def test_one_classifiers_scheme_gives_that_models_verdict(leaf):
    scheme, model = ClassifierScheme(model="key"), leaf_model()
    for sample in (leaf, Sample("nothing", ())):
        assert assess(sample, scheme, {"key": model}).verdict == model.grade(sample)
    predicted, *measured, moisture, entered = assess(leaf, scheme, {"key": model}).factors
    assert [each.name for each in measured] == ["L", "a", "b", "colour_spread"]
    mean = np.mean([spot.y for spot in leaf.spectra], axis=0)
    lab = colour_coordinates(leaf.spectra[0].x, mean)[5:]
    assert [each.value for each in measured[:3]] == pytest.approx(lab)
    assert (predicted, moisture, entered) == (
        Factor("class", Source.PREDICTED, "Orange", model="key", prediction=model.grade(leaf)),
        Factor("moisture", Source.ENTERED, 14.5, "%"),
        Factor("class", Source.ENTERED, "1"),
    )


def test_the_record_keeps_every_model_and_factor_behind_a_verdict(project, leaf, monkeypatch):
    kinds = scheme_kinds.TypeAdapter(ClassifierScheme | TwoOpinions)
    monkeypatch.setattr(scheme_kinds, "_SCHEMES", kinds)
    second = approve(project, leaf_model().accepting(0.2), name="Second")
    first = approve(project, leaf_model(), name="First")
    scheme = TwoOpinions(first=first.hash, second=second.hash)
    made = assess(leaf, scheme, dict.fromkeys(scheme.predictors.values(), leaf_model()))
    lot = project.lots.start("L1", "Tobacco")
    entry = project.history.save(leaf, made, lot_id=lot.id, operator="Ana")
    assert entry.verdict == Verdict(Status.BORDERLINE, "Orange")
    assert list(entry.models.items()) == [(first.id, "First"), (second.id, "Second")]
    assert project.history.assessment(leaf.id) == made
    with pytest.raises(Problem, match="Verdicts rest on"):
        project.models.delete(second.id)
