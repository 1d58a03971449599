import pytest

from instruments.camera.simulated.camera import labelled_photos
from instruments.files.reflectance import read_reflectance
from workbench.bench.collect.loading import load_samples
from workbench.bench.demo import SPECTRA_FOLDER, tobacco_season
from workbench.bench.laboratory.monitoring import monitor
from workbench.bench.train.training import train
from workbench.models.model_file import load_model
from workbench.project.project import Project
from workbench.recipes.presets import preset
from workbench.samples import Dataset, Sample
from workbench.validation.splits import ValidationSettings
from workbench.verdicts import Status


@pytest.fixture(scope="module")
def demo(built_demo):
    with Project.open(built_demo, read_only=True) as project:
        yield project


def model_of(demo, product):
    return load_model(demo.models.path(demo.models.current(product).id))


def test_a_copy_is_ready_to_grade_and_all_of_it_is_marked_simulated(new_demo_folder):
    with Project.open(new_demo_folder) as project:
        assert project.check() == []
        assert project.values.get("demo") is True
        assert project.models.products() == ["Rice", "Tea", "Tea origin", "Tobacco", "Tobacco NIR"]
        assert (project.lots.current().product, len(project.operators.all())) == ("Whole leaf", 1)
        assert all(model.summary["simulated"] for model in project.models.all())
        assert all(row.simulated for each in project.datasets.all() for row in each.rows())


@pytest.mark.parametrize("target", ["moisture", "nicotine", "sugar"])
def test_the_laboratory_results_raise_no_alarm(demo, target):
    checked = monitor(demo, "Tobacco NIR", target)
    figures = checked.performance
    assert not any([figures.is_biased, figures.is_skewed, figures.is_scattered])
    assert not any(each.alarm or each.gross for each in checked.comparisons)


def test_the_leaves_span_twelve_classes_and_two_seasons(demo):
    leaves = demo.datasets.get("Tobacco leaves").load()
    assert tuple(leaves.balance) == leaves.scale
    assert len(leaves.scale) == 12
    assert {leaf.batch for leaf in leaves.samples} == {"2024", "2025"}
    assert all(len(leaf.spectra) == 12 and leaf.properties["moisture"] for leaf in leaves.samples)


def test_a_model_from_one_season_grades_the_next():
    first, second = (Dataset(str(year), tuple(tobacco_season(year, 5))) for year in (2024, 2025))
    card = train(
        first, preset("tobacco-colour"), ValidationSettings(repeats=1), test=second
    ).model.card
    assert card.scores.counts.sum() == 60
    assert 0.6 < card.scores.value < 1
    assert card.within_one_grade > 0.95


def test_measured_green_leaves_are_unfamiliar(demo, shared):
    spectra = read_reflectance(shared("colour/leaves/vrhel_leaves_390_730_2nm.csv"))
    leaves = [Sample(each.name, (each,)) for each in spectra if "Red" not in each.columns["name"]]
    verdicts = model_of(demo, "Tobacco").grade_all(leaves)
    assert [verdict.status for verdict in verdicts] == [Status.UNFAMILIAR] * 12


def test_new_trays_are_graded(demo):
    labels, photos = zip(*labelled_photos("tea", 2, seed=5), strict=True)
    verdicts = model_of(demo, "Tea").grade_all([Sample("tray", (photo,)) for photo in photos])
    assert sum(each.grade == label for each, label in zip(verdicts, labels, strict=True)) >= 6


def test_the_files_to_drop_are_graded(demo):
    samples = load_samples([demo.folder / SPECTRA_FOLDER]).samples
    verdicts = model_of(demo, "Tea origin").grade_all(samples)
    assert all(sample.simulated for sample in samples)
    assert sum(s.name.startswith(v.grade) for s, v in zip(samples, verdicts, strict=True)) >= 6
    assert sum(verdict.status is Status.GRADED for verdict in verdicts) >= 6
