"""The self-test's part that calibrates on simulated tobacco, and predicts through a project."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from workbench.bench.demo_numbers import bales, calibration
from workbench.bench.models import store_model
from workbench.bench.schemes.binding import scheme_for
from workbench.bench.selftest.runner import Check, Scratch, expect
from workbench.project.project import Project
from workbench.verdicts import Status

_PRODUCT = "Bales"


def checks(scratch: Scratch) -> Iterator[Check]:
    yield "Moisture, nicotine and sugar", partial(_calibrate_and_predict, scratch)


def _calibrate_and_predict(scratch: Scratch) -> str:
    with Project.create(scratch.project_folder.with_name("numbers")) as project:
        model = calibration(bales(60, points=130))
        project.models.approve(store_model(project, model, _PRODUCT, _PRODUCT).id)
        bound = scheme_for(project, _PRODUCT)
        assert bound
        scheme = bound.loaded(project)
    unseen = bales(3, points=130, seed=1).samples
    for sample in unseen:
        values = scheme.assess(sample).verdict.values
        for name, reference in sample.properties.items():
            low, high = values[name].low or 0, values[name].high or 0
            width = high - low
            expect(low - width < float(reference.value) < high + width, f"{name} is mispredicted.")
    (spectrum,) = unseen[0].spectra
    reversed_scan = replace(unseen[0], readings=(replace(spectrum, y=spectrum.y[::-1]),))
    verdict = scheme.assess(reversed_scan).verdict
    withheld = all(each.value is None for each in verdict.values.values())
    expect(verdict.status is Status.UNFAMILIAR and withheld, "A foreign spectrum got numbers.")
    return f"Predicted {len(unseen)} simulated bales rightly, and gave a foreign scan no numbers"
