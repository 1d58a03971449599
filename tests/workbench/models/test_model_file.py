import io
import json
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from instruments.errors import FileProblem, Problem
from tests.simulated_data import QUICK, leaves, spectra, trays
from workbench.bench.train.training import train
from workbench.models.model_file import load_model, read_any_model, save_model
from workbench.recipes.classifiers import CLASSIFIERS
from workbench.recipes.presets import preset


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "烟叶.leafmodel"
    save_model(train(leaves(), preset("tobacco-colour"), QUICK).model, path)
    return path


def rewritten(path, target, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    description = json.loads(members["model.json"])
    change(description, members)
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in (members | {"model.json": json.dumps(description)}).items():
            archive.writestr(name, content)
    return target


def assert_round_trip(model, unseen, path):
    save_model(model, path)
    loaded = load_model(path)
    assert loaded.card.model_dump(mode="json") == model.card.model_dump(mode="json")
    for sample in unseen:
        before, after = model.examine(sample), loaded.examine(sample)
        assert (after.verdict.status, after.neighbours) == (
            before.verdict.status,
            before.neighbours,
        )
        assert after.verdict.probabilities == pytest.approx(before.verdict.probabilities)


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_every_classifier_gives_the_same_verdicts_from_its_file(classifier, tmp_path):
    settings = {"classifier": classifier, "scatter": "msc", "derivative": 1, "pca": 5}
    model = train(spectra(), preset("nir-origin").changed(settings), QUICK).model
    assert_round_trip(model, spectra(4, seed=1).samples, tmp_path / "model")


@pytest.mark.parametrize("name", ["tea-wavelet", "tea-glcm", "rice-weibull"])
def test_photo_recipes_give_the_same_verdicts_from_their_files(name, tmp_path):
    model = train(trays(3), preset(name, published=True), QUICK).model
    assert_round_trip(model, trays(1, seed=1).samples, tmp_path / "model")


def test_a_network_model_names_its_weights_and_needs_them(
    pretrained_weights, tmp_path, monkeypatch
):
    model = train(trays(3), preset("pretrained"), QUICK).model
    assert_round_trip(model, trays(1, seed=1).samples[:1], tmp_path / "model")
    monkeypatch.delenv("LEAFBENCH_WEIGHTS")
    assert "dinov2-small" in read_any_model(tmp_path / "model").card.expects.weights
    with pytest.raises(Problem, match="needs the weights"):
        load_model(tmp_path / "model")


def test_loading_needs_no_scikit_learn(saved):
    program = (
        "import sys, pathlib; from workbench.models.model_file import load_model;"
        "load_model(pathlib.Path(sys.argv[1])); sys.exit('sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program, saved], check=False).returncode == 0


def test_a_file_cut_or_changed_anywhere_is_refused_or_unharmed(saved, tmp_path):
    content, damaged = saved.read_bytes(), tmp_path / "damaged"
    leaf = leaves(1, seed=3).samples[0]
    expected = read_any_model(saved).grade(leaf)
    for at in np.linspace(0, len(content) - 1, 60).astype(int):
        damaged.write_bytes(content[:at])
        with pytest.raises(FileProblem, match="damaged"):
            load_model(damaged)
        damaged.write_bytes(content[:at] + bytes([content[at] ^ 16]) + content[at + 1 :])
        try:
            verdict = load_model(damaged).grade(leaf)
        except FileProblem:
            continue
        assert verdict == expected


def test_a_newer_format_is_refused(saved, tmp_path):
    newer = rewritten(saved, tmp_path / "newer", lambda d, _: d.update(version=3))
    with pytest.raises(FileProblem, match="newer release"):
        load_model(newer)


def test_a_model_that_answers_otherwise_than_when_saved_is_refused(saved, tmp_path):
    changed = rewritten(saved, tmp_path / "changed", lambda d, _: d["probe_answers"].reverse())
    with pytest.raises(FileProblem, match="no longer gives the answers"):
        load_model(changed)


def test_a_pickled_array_is_never_unpickled(saved, tmp_path):
    def plant(_, members):
        pickled = io.BytesIO()
        np.save(pickled, np.array([{}], dtype=object))
        members["table/rows.npy"] = pickled.getvalue()

    with pytest.raises(FileProblem, match="damaged"):
        load_model(rewritten(saved, tmp_path / "pickled", plant))


@pytest.mark.parametrize(
    "member", ["table/owners", "table/rows", "held-out/own/correct", "limits/outer", "views/lab"]
)
def test_a_model_whose_parts_do_not_fit_together_is_refused(saved, tmp_path, member):
    def shorten(_, members):
        shorter = io.BytesIO()
        np.save(shorter, np.load(io.BytesIO(members[f"{member}.npy"]))[..., :-1])
        members[f"{member}.npy"] = shorter.getvalue()

    with pytest.raises(FileProblem):
        load_model(rewritten(saved, tmp_path / "misfit", shorten))
