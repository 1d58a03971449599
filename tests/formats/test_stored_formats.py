"""What an earlier release stored opens whole, and its models give the verdicts they gave then."""

import shutil
from pathlib import Path

import pytest

from tests.second_instrument import distorted, on_unit
from workbench.bench.grade.tracing import recompute
from workbench.bench.people import sign
from workbench.bench.report.lot_record import lot_record
from workbench.bench.report.totals import list_lots
from workbench.bench.train.transfer.training import transfer_model
from workbench.models.model_file import load_any_model
from workbench.project.acts import Act
from workbench.project.project import Project
from workbench.samples import Property

RECIPES = ["tobacco-colour", "nir-origin", "tea-wavelet", "tea-glcm", "rice-weibull", "pretrained"]


def only(version):
    return pytest.mark.parametrize("project", [version], indirect=True)


@pytest.fixture(params=["version-1", "version-2"])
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
    unfinished = project.lots.in_progress(overridden.lot_id)
    assert len(unfinished.sample.readings) == 12


@pytest.mark.parametrize("recipe", RECIPES)
def test_each_recipes_model_gives_its_stored_verdict(project, recipe, request):
    if recipe == "pretrained":
        request.getfixturevalue("pretrained_weights")
    recomputed = recompute(project, project.history.find(recipe))
    assert recomputed.stored.grade
    assert recomputed.agrees or recomputed.held_by_newer_safeguard


@only("version-2")
def test_numbers_come_out_as_stored_beside_the_laboratorys(project):
    entry = project.history.find("numbers")
    assert set(entry.verdict.values) == {"moisture", "nicotine", "sugar"}
    assert recompute(project, entry).agrees
    results = lot_record(project, entry.lot_id).lab_results
    assert results == {"numbers": {"moisture": Property(12.5, "%")}}


@only("version-2")
def test_a_whole_leaf_takes_its_stored_grade_by_its_scheme(project):
    recomputed = recompute(project, project.history.find("whole leaf"))
    assert recomputed.stored.grade == recomputed.fresh.grade == "B3F"


@only("version-2")
def test_a_closed_lot_keeps_its_worth_and_a_pin_still_opens(project):
    [lot] = list_lots(project, "Li Ming")
    assert (lot.weight_kg, str(lot.value), lot.standing.result) == (145.35, "268.43", "fail")
    assert (lot.void, lot.rejected) == (1, 1)
    assert sign(project, Act.REOPEN_LOT, "Ana", pin="2468").authorised_by == "Ana"


@only("version-1")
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
