"""Store a small project in today's formats: `python -m tests.formats.make_fixture FOLDER`.

Run it once for each new format version. A stored fixture is never made again: it stands for what
users have on their disks. Every sample in it is simulated.
"""

import sys
from dataclasses import replace
from pathlib import Path

from instruments.files.photos import load_pixels, thumbnail_jpeg
from tests.simulated_data import QUICK, leaves, spectra, trays
from tests.workbench.graded_lots import ANA, bought_lot
from tests.workbench.predicted_lots import PRODUCT, grade, new_bales, session_with_numbers
from workbench.bench.grade.grading import GradingSession
from workbench.bench.grade_files import session_for
from workbench.bench.laboratory.results import enter_typed
from workbench.bench.models import store_model
from workbench.bench.people import save_person
from workbench.bench.record import close_lot
from workbench.bench.schemes.simulated import LEAVES, add_whole_leaf_product, simulated_leaves
from workbench.bench.train.training import train
from workbench.features.pretrained.weights import download_weights, find_weights
from workbench.project.people import Role
from workbench.project.project import Project
from workbench.recipes.presets import preset

OPERATOR = "María 李"


def as_jpegs(dataset):
    def compressed(sample):
        (photo,) = sample.photos
        return replace(photo, content=thumbnail_jpeg(load_pixels(photo), 256))

    samples = (replace(sample, readings=(compressed(sample),)) for sample in dataset.samples)
    return replace(dataset, samples=tuple(samples))


def add_classifiers(project):
    photos, tray = as_jpegs(trays(3)), as_jpegs(trays(1, seed=1)).samples[0]
    uses = {
        "tobacco-colour": (leaves(3), leaves(1, seed=1).samples[0]),
        "nir-origin": (spectra(24), spectra(1, seed=1).samples[0]),
        **dict.fromkeys(["tea-wavelet", "tea-glcm", "rice-weibull", "pretrained"], (photos, tray)),
    }
    for dataset in {dataset.name: dataset for dataset, _ in uses.values()}.values():
        project.datasets.create(dataset.name, dataset.scale).add(dataset.samples)
    project.calibrations.add("Drawn", references={"white": tray.photos[0]}, calibration_id="c1")
    project.tiles.set_reference("Modelled", (60.0, 20.0, 40.0), 1.0)
    project.tiles.record("Modelled", (60.1, 20.0, 40.0), 0.1, operator=OPERATOR, simulated=True)
    for name, (dataset, sample) in uses.items():
        model = train(dataset, preset(name), QUICK).model
        project.models.approve(store_model(project, model, name, name).id)
        session = GradingSession(project, "F7").with_operator(OPERATOR).with_product(name)
        session = session.with_lot("=1+1").loaded()
        entry, _ = session.grade(replace(sample, id=name))
    session.decide(entry, "coarse", "Seen by eye")
    project.lots.keep_in_progress(entry.lot_id, uses["tobacco-colour"][1])


def add_numbers(project):
    grade(session_with_numbers(project), replace(new_bales(1)[0], id="numbers"), "B7")
    enter_typed(project, PRODUCT, "B7", "", {"moisture": "12,5"}, {"moisture": "%"}, ANA)


def add_whole_leaf(project):
    samples, painted = simulated_leaves(list(LEAVES)[:7])
    add_whole_leaf_product(project, "Whole leaf", painted[:6])
    session = session_for(project, "Whole leaf", OPERATOR, "F7").with_lot("Leaves")
    session.grade(replace(samples[6], id="whole leaf"))


def add_record(project):
    close_lot(project, bought_lot(project).lot.id, ANA)
    save_person(project, "Ana", Role.SUPERVISOR, ANA, pin="2468")


def main(folder):
    if find_weights() is None:
        download_weights()
    with Project.create(folder) as project:
        for add in (add_numbers, add_whole_leaf, add_classifiers, add_record):
            add(project)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
