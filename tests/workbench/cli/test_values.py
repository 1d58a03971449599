import csv

import pytest

from tests.workbench.predicted_lots import (
    PRODUCT,
    foreign,
    new_bales,
    numbers_model,
    session_with_numbers,
)


@pytest.fixture
def scans(tmp_path):
    plain, odd = new_bales(2)
    spectra = [each.spectra[0] for each in (plain, foreign(odd))]
    with (path := tmp_path / "scans.csv").open("w", newline="") as file:
        rows = [["id", *spectra[0].x], *([each.name, *each.y] for each in spectra)]
        csv.writer(file).writerows(rows)
    return path, "--unit", "cm-1", "--kind", "absorbance"


def test_a_file_and_a_project_give_the_same_values(leafbench, project, scans, tmp_path):
    numbers_model().save(model := tmp_path / "nir.leafmodel")
    session_with_numbers(project)
    project.close()
    into = "--project", project.folder, "--product", PRODUCT, "--lot", "L1", "--operator", "Ana"
    expected = numbers_model().grade(new_bales(1)[0]).values["sugar"]
    for words in (["grade", model], ["grade", *into]):
        plain, odd = leafbench(*words, *scans, "--json").json
        sugar = [plain["values"]["sugar"][key] for key in ("value", "low", "high")]
        assert sugar == pytest.approx([expected.value, expected.low, expected.high])
        assert (odd["status"], len(odd["values"])) == ("unfamiliar", 3)
        assert not any(isinstance(cell, float) for cell in odd["values"]["sugar"].values())
        lines = leafbench(*words, *scans).out.splitlines()
        assert str(expected) in lines[-2]
        assert lines[-1].count("unfamiliar") == 1 + 3
