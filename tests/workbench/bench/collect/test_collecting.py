import pytest

from instruments.errors import Problem
from instruments.ftnir.simulator import tea_spectra
from tests.workbench.project.making import leaf
from workbench.bench.collect.collecting import typed_scale
from workbench.bench.collect.spectra_pca import load_spectra_matrix
from workbench.bench.moisture import moisture_percent
from workbench.project.project import Project
from workbench.samples import Sample


@pytest.mark.parametrize("typed", ["12.5", " 12,5 % ", "12.50%"])
def test_moisture_is_read_as_people_type_it(typed):
    assert moisture_percent(typed) == "12.5"


@pytest.mark.parametrize("typed", ["wet", "-1", "101", "nan"])
def test_a_moisture_that_is_no_percentage_is_refused(typed):
    with pytest.raises(Problem, match="0 to 100"):
        moisture_percent(typed)


def test_a_scale_takes_the_spelling_of_the_labels_and_no_repeats():
    assert typed_scale("high\r\n\r\n Low ", ["High"]) == ("High", "Low")
    with pytest.raises(Problem, match="“A” is in the scale twice"):
        typed_scale("A\nB\na")


def test_a_spectrum_on_another_axis_is_counted_and_not_drawn(tmp_path):
    scans = [Sample(each.name, (each,)) for each in tea_spectra(2, points=30)]
    with Project.create(tmp_path) as project:
        dataset = project.datasets.create("Mixed")
        stack = load_spectra_matrix(dataset, dataset.add([leaf(0), *scans]).added)
    assert (stack.ids, stack.misfits) == ([sample.id for sample in scans], 1)
    assert stack.y[0].tolist() == scans[0].spectra[0].y[::-1].tolist()
