"""What an earlier release stored opens whole, and its models give the verdicts they gave then."""

import shutil
from pathlib import Path

import pytest

from tests.second_instrument import distorted, on_unit
from workbench.bench.grade.tracing import recompute
from workbench.bench.train.transfer.carrying import transfer_model
from workbench.models.model_file import load_any_model
from workbench.project.project import Project

RECIPES = ["tobacco-colour", "nir-origin", "tea-wavelet", "tea-glcm", "rice-weibull", "pretrained"]


@pytest.fixture(params=["version-1"])
def project(request, tmp_path):
    folder = shutil.copytree(Path(__file__).parent / request.param, tmp_path / "project")
    with Project.open(folder) as opened:
        yield opened


def test_the_project_opens_whole(project):
    assert project.check() == []
    datasets = {stored.name: stored.load() for stored in project.datasets.all()}
    readings = {name: sum(len(s.readings) for s in each.samples) for name, each in datasets.items()}
    assert readings == {"leaves": 108, "spectra": 24, "trays": 6}
    assert len(datasets["leaves"].scale) == 12
    assert list(project.calibrations.references("c1")) == ["white"]
    assert [check.delta_e for check in project.tiles.checks("Modelled")] == [0.1]
    overridden = project.history.find("pretrained")
    assert (overridden.verdict.grade, overridden.final_grade) == ("fine", "coarse")
    assert (overridden.operator, overridden.lot_name) == ("María 李", "=1+1")
    assert len(project.lots.in_progress(project.lots.current().id).sample.readings) == 12


@pytest.mark.parametrize("recipe", RECIPES)
def test_each_recipes_model_gives_its_stored_verdict(project, recipe, request):
    if recipe == "pretrained":
        request.getfixturevalue("pretrained_weights")
    recomputed = recompute(project, project.history.find(recipe))
    assert recomputed.stored.grade
    assert recomputed.agrees or recomputed.held_by_newer_safeguard


def test_an_old_model_accepts_any_unit_and_can_be_transferred(project, tmp_path):
    stored = next(each for each in project.models.all() if each.name == "nir-origin")
    model, first = (
        load_any_model(project.models.path(stored.id)),
        project.datasets.get("spectra").load(),
    )
    verdicts = model.grade_all(first.samples)
    assert model.grade_all(on_unit(first, "B2").samples) == verdicts

    second = on_unit(first, "B2", distorted(noise=0))
    transfer_model(model, first, second).model.save(tmp_path / "second.leafmodel")
    carried = load_any_model(tmp_path / "second.leafmodel").grade_all(second.samples)
    assert [each.grade for each in carried] == [each.grade for each in verdicts]
