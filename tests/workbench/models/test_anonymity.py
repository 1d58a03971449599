import zipfile
from dataclasses import replace

import numpy as np

from instruments.files.photos import load_pixels
from tests.simulated_data import trays
from tests.small_models import trained
from workbench.features.objects.surface import Surface
from workbench.models.anonymity import anonymised
from workbench.models.model_file import load_model, read_any_model
from workbench.recipes.framing import framings_from_probes


def content_of(path):
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def test_a_saved_model_has_no_photos_or_names_unless_asked(tmp_path):
    dataset = trays()
    model = trained(dataset.samples, features=["histogram"], classifier="knn")
    model.save(tmp_path / "plain")
    model.save(tmp_path / "whole", with_samples=True)
    private = [
        dataset.samples[0].name.encode(),
        model.table.previews[0],
        model.probes[0].photos[0].content,
    ]
    assert all(each in content_of(tmp_path / "whole") for each in private)
    assert not any(each in content_of(tmp_path / "plain") for each in private)

    plain, new = load_model(tmp_path / "plain"), trays(1, seed=3).samples
    assert plain.grade_all(new) == model.grade_all(new)
    photos = (load_pixels(each.probes[0].photos[0]).mean(axis=2).ravel() for each in (model, plain))
    assert abs(np.corrcoef(*photos)[0, 1]) < 0.3


def test_groups_still_tie_with_a_later_harvests():
    model = trained(trays().samples, features=["histogram"], classifier="knn")
    table = replace(
        model.table, groups=np.array([f"garden {n % 3}" for n in range(len(model.table))])
    )
    hidden = anonymised(anonymised(replace(model, table=table))).table
    assert not set(hidden.groups) & set(table.groups)
    assert hidden.followed_by(table).groups.tolist() == 2 * table.groups.tolist()


def test_a_version_1_model_keeps_its_least_size(pytestconfig):
    files = (pytestconfig.rootpath / "tests/formats/version-1/models").glob("*/*")
    models = [model for model in map(read_any_model, files) if model.probes[0].photos]
    assert models
    for model in models:
        before, after = (
            framings_from_probes([probe.photos[0] for probe in each.probes])
            for each in (model, anonymised(model))
        )
        assert after == before


def test_an_injury_models_probe_keeps_nothing_of_where_a_leafs_colours_lie():
    chance = np.random.default_rng(0)
    rgb, mask = chance.integers(0, 255, (20, 20, 3), np.uint8), np.tri(20, dtype=np.uint8)
    shuffled = rgb.copy()
    shuffled[mask > 0] = chance.permutation(rgb[mask > 0])
    first, second = (Surface.of_picture(each, mask).swatch(8) for each in (rgb, shuffled))
    assert np.array_equal(first.rgb, second.rgb)
    assert first.mask.all()
