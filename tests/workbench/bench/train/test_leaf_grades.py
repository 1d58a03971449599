"""Learning a station's own grades from whole leaves' measurements."""

from dataclasses import replace

import pytest

from instruments.camera.simulated.on_mat import LEAF_RIG
from instruments.files.photos import encode_png, load_pixels
from instruments.readings import Photo
from workbench.bench.measure.simulated_leaves import long_and_short_leaves
from workbench.bench.train.training import train
from workbench.explanations.explainer import Explainer, Topic
from workbench.features.objects.calibration import CameraScale, PlaneMapping
from workbench.grading.findings import measure_photo
from workbench.models.model_file import load_model
from workbench.recipes.extraction import NoneUsable, extract
from workbench.recipes.input_spec import input_spec_of
from workbench.recipes.presets import preset
from workbench.samples import Dataset, Sample
from workbench.validation.splits import ValidationSettings
from workbench.verdicts import Cause


@pytest.fixture(scope="module")
def leaves():
    return long_and_short_leaves(5)


def features(sample, **settings):
    recipe = preset("leaf-measurements").changed(settings)
    (table,) = extract([sample], [(recipe, input_spec_of(recipe, [sample]))], check=False).tables
    return dict(zip(table.feature_names, table.vectors[0], strict=True))


def test_a_saved_model_grades_new_leaves_and_refuses_a_bare_mat(leaves, tmp_path):
    recipe, plan = preset("leaf-measurements"), ValidationSettings(folds=2, repeats=1)
    train(Dataset("Leaves", leaves[2:]), recipe, plan).model.save(tmp_path / "a.leafmodel")
    model = load_model(tmp_path / "a.leafmodel")
    assert [model.grade(each).grade for each in leaves[:2]] == ["Long", "Short"]
    why = Explainer(model).explain(leaves[0], Topic.ANSWER)
    assert why.maps == ()
    assert max(why.measurements, key=why.measurements.get) in ("length_mm", "area_cm2")
    bare = Sample("bare", (Photo("bare.png", encode_png(LEAF_RIG.bare())),))
    assert model.grade(bare).cause is Cause.EMPTY


def test_the_features_are_the_measurements(leaves):
    learned, measured = features(leaves[0]), measure_photo(leaves[0].photos[0], "leaf").measurements
    assert learned.pop("width_percent") == pytest.approx(100 * measured["width_ratio"])
    assert learned == {name: measured[name] for name in learned}


def test_what_a_photo_cannot_give_is_refused_unless_the_recipe_goes_without(leaves):
    within_marks = load_pixels(leaves[1].photos[0])[130:600, 200:1080]
    photo = Photo("no mat.png", encode_png(within_marks))
    sample = Sample("no mat", (photo,))
    with pytest.raises(NoneUsable, match="needs a scale"):
        features(sample)
    with pytest.raises(NoneUsable, match="cannot be corrected"):
        features(sample, size=False, chart=True)
    assert "length_mm" not in features(sample, size=False)

    def length_mm(mm_per_px):
        scale = CameraScale(plane=PlaneMapping.from_mm_per_px(mm_per_px)).model_dump_json()
        origin = replace(photo.origin, calibrations={"scale": scale})
        return features(Sample("scaled", (replace(photo, origin=origin),)))["length_mm"]

    assert length_mm(1) == pytest.approx(2 * length_mm(0.5), rel=0.002)
