import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tests.workbench.project.making import UNSURE
from workbench.bench.grade.tracing import Recomputed, recompute
from workbench.models.model import Model
from workbench.project.project import Project
from workbench.verdicts import Cause, Status

GRADED = replace(UNSURE, status=Status.GRADED)
UNFAMILIAR = replace(UNSURE, status=Status.UNFAMILIAR, cause=Cause.OTHER_PRODUCT)


@pytest.mark.parametrize(
    ("stored", "fresh", "is_old", "held"),
    [
        (GRADED, UNSURE, True, True),
        (UNSURE, UNFAMILIAR, True, True),
        (GRADED, UNSURE, False, False),
        (UNSURE, GRADED, True, False),
        (GRADED, replace(UNSURE, grade="Other"), True, False),
        (
            GRADED,
            replace(UNSURE, probabilities=dict.fromkeys(UNSURE.probabilities, 0.5)),
            True,
            False,
        ),
    ],
)
def test_only_more_caution_about_an_old_guess_is_put_down_to_a_safeguard(
    stored, fresh, is_old, held
):
    result = Recomputed(stored, fresh, is_old)
    assert (result.agrees, result.held_by_newer_safeguard) == (False, held)


def test_a_verdict_of_the_first_release_is_known_as_such(tmp_path, monkeypatch):
    old = Path(__file__).parents[3] / "formats" / "version-1"
    with Project.open(shutil.copytree(old, tmp_path / "old")) as project:
        entry = project.history.find("nir-origin")
        assert entry.verdict.status is not Status.UNFAMILIAR
        examine = Model.examine

        def more_cautious(model, sample):
            finding = examine(model, sample)
            return replace(finding, verdict=replace(finding.verdict, status=Status.UNFAMILIAR))

        monkeypatch.setattr(Model, "examine", more_cautious)
        assert recompute(project, entry).held_by_newer_safeguard
