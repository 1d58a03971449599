import pytest

from instruments.errors import Problem
from tests.workbench.project.making import leaf
from workbench.project.models import ModelKind, ModelState


def test_approving_and_going_back(project):
    models = project.models
    old, new, _draft = (models.add(bytes([n]), f"M{n}", "Tea", {"recall": 0.9}) for n in range(3))
    rice = models.add(b"rice", "R", "Rice")
    assert (models.current("Tea"), models.products()) == (None, [])
    for model in (old, new, rice):
        models.approve(model.id)
    assert [model.name for model in models.approved("Tea")] == ["M1", "M0"]
    assert models.products() == ["Rice", "Tea"]

    assert models.go_back("Tea") == models.current("Tea") == models.get(old.id)
    assert [model.state for model in models.all()] == ["approved", "draft", "approved", "approved"]
    assert models.go_back("Tea").id == new.id
    models.retire(new.id)
    assert models.rename(old.id, "Spring").summary == {"recall": 0.9}
    with pytest.raises(Problem, match="no earlier"):
        models.go_back("Tea")


def test_a_damaged_file_is_noticed_and_mended_by_its_export(project, tmp_path):
    model = project.models.add(b"weights", "First", "Tea")
    project.models.export(model.id, exported := tmp_path / "first.model")
    stored = project.models.path(model.id)
    for spoil in (lambda: stored.write_bytes(b"weighty"), stored.unlink):
        spoil()
        for use in (project.models.path, project.models.approve):
            with pytest.raises(Problem, match="“First” is missing or damaged"):
                use(model.id)
        assert [defect.name for defect in project.check()] == ["The model “First”"]
        assert project.models.add(exported, "Again", "Tea") == model
        assert stored.read_bytes() == b"weights"


def test_a_model_with_verdicts_is_never_deleted(project, bench):
    bench.save(leaf(1))
    with pytest.raises(Problem, match="Retire it"):
        project.models.delete(bench.model.id)
    assert project.models.retire(bench.model.id).state is ModelState.RETIRED
    unused = project.models.add(b"unused", "Unused", "Tea")
    path = project.models.path(unused.id)
    project.models.delete(unused.id)
    assert not path.exists()
    assert project.check() == []


def test_a_model_of_numbers_replaces_no_model_of_classes(project):
    models = project.models
    classes = models.approve(models.add(b"classes", "Origin", "Tea").id)
    numbers = models.approve(models.add(b"numbers", "NIR", "Tea", {"targets": {"Water": {}}}).id)
    assert (models.current("Tea"), models.current("Tea", ModelKind.NUMBERS)) == (classes, numbers)
