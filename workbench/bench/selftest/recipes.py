"""The self-test's part that trains, saves, loads and grades with each recipe.

Its samples are simulated and easy to tell apart: it proves the installation, not the methods.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial

import cv2
import numpy as np

from instruments.camera.simulated.camera import SimulatedCamera
from instruments.camera.simulated.scene import Scene
from instruments.ftnir.simulator import ORIGINS, tea_spectra
from instruments.readings import Origin
from instruments.spectrophotometer.leaves import Leaves
from workbench.bench.measure.simulated_leaves import long_and_short_leaves
from workbench.bench.models import store_model
from workbench.bench.scales import preset_scales
from workbench.bench.selftest.runner import Check, Scratch, SkippedError, expect
from workbench.bench.train.training import train
from workbench.features.pretrained.embedding import open_session
from workbench.features.pretrained.weights import find_weights
from workbench.models.model_file import load_model
from workbench.project.project import Project
from workbench.recipes.feature_sets import InputKind
from workbench.recipes.presets import PRESETS, preset
from workbench.samples import Dataset, Sample
from workbench.validation.splits import ValidationSettings

_PER_CLASS = 7
PLAN = ValidationSettings(folds=3, repeats=1)

_Simulator = Callable[[], Dataset]


def checks(scratch: Scratch) -> Iterator[Check]:
    yield "Linear algebra", _linear_algebra
    yield "ONNX Runtime", _onnx_runtime
    yield "Downloader of the weights", _downloader
    with Project.create(scratch.project_folder) as project:

        @cache
        def dataset_for(simulator: _Simulator) -> Dataset:
            dataset = simulator()
            project.datasets.create(dataset.name, dataset.scale).add(dataset.samples)
            return dataset

        for name in PRESETS:
            yield name, partial(_recipe, name, project, dataset_for)


def _recipe(name: str, project: Project, dataset_for: Callable[[_Simulator], Dataset]) -> str:
    recipe = preset(name)
    if "pretrained" in recipe.features and not find_weights():
        raise SkippedError("The pretrained weights are not on this PC.")
    simulators = {
        InputKind.REFLECTANCE: _leaves,
        InputKind.PHOTO: _whole_leaves if "leaf" in recipe.features else _trays,
        InputKind.SPECTRUM: _spectra,
    }
    dataset = dataset_for(simulators[min(recipe.needs, default=InputKind.REFLECTANCE)])
    unseen = list({sample.label: sample for sample in dataset.samples}.values())
    training = tuple(sample for sample in dataset.samples if sample not in unseen)
    trained = train(Dataset(dataset.name, training, dataset.scale), recipe, PLAN).model
    stored = project.models.approve(store_model(project, trained, name, name).id)
    loaded = load_model(project.models.path(stored.id))
    for sample in unseen:
        verdict = loaded.grade(sample)
        expect(verdict.grade == sample.label, f"{sample.name} is misgraded. {verdict.detail}")
    return f"Trained on {len(training)} simulated samples, and graded {len(unseen)} others rightly"


def _leaves() -> Dataset:
    leaves, scale = Leaves(0, origin=Origin(simulated=True)), preset_scales()["tobacco-colour"]
    samples = (
        Sample(f"{scale[position]} {number}", tuple(leaves.leaf(position)), scale[position])
        for number in range(_PER_CLASS)
        for position in (2, 9)
    )
    return Dataset("Leaves", tuple(samples), scale)


def _trays() -> Dataset:
    scene = Scene("tea")
    camera = SimulatedCamera(scene)
    labels = [scene.classes[0], scene.classes[-1]] * _PER_CLASS
    samples = (
        Sample(f"Tray {number}", (camera.photo(f"{number}.jpg"),), label)
        for number, label in enumerate(map(scene.next_sample, labels))
    )
    return Dataset("Trays", tuple(samples))


def _whole_leaves() -> Dataset:
    return Dataset("Long and short leaves", long_and_short_leaves(_PER_CLASS - 2))


def _spectra() -> Dataset:
    spectra = tea_spectra(6 * _PER_CLASS, origins=ORIGINS[:2])
    return Dataset("Spectra", tuple(Sample(s.name, (s,), s.columns["label"]) for s in spectra))


def _linear_algebra() -> str:
    """Large enough that OpenCV hands the work to its BLAS, which a bundle shares with SciPy."""
    matrix = np.random.default_rng(0).normal(size=(128, 128))
    solved = cv2.gemm(matrix, cv2.invert(matrix)[1], 1, matrix, 0)
    expect(np.allclose(solved, np.eye(128)), "OpenCV inverts a matrix wrongly.")
    same = np.allclose(cv2.SVDecomp(matrix)[0].ravel(), np.linalg.svdvals(matrix))
    expect(same, "OpenCV and NumPy find different singular values.")
    return "OpenCV and NumPy agree"


def _onnx_runtime() -> str:
    """Go the way of the weights, from safetensors to a graph that runs, with nine numbers."""
    from onnx import TensorProto, helper, numpy_helper
    from safetensors.numpy import load, save

    weights = np.arange(9, dtype=np.float32).reshape(3, 3)
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [3, 3]) for name in "xy")
    stored = numpy_helper.from_array(load(save({"w": weights}))["w"], "w")
    graph = helper.make_graph([helper.make_node("MatMul", "xw", "y")], "test", [x], [y], [stored])
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 23)])
    (product,) = open_session(model.SerializeToString()).run(None, {"x": weights})
    expect(np.array_equal(product, weights @ weights), "It multiplies wrongly.")
    return "Built a small network and ran it"


def _downloader() -> str:
    from huggingface_hub import get_session

    get_session()
    return "Loaded, with nothing sent"
