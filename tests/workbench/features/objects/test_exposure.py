import pytest

from instruments.camera.simulated.canvas import to_pixels
from instruments.camera.simulated.on_mat import leaf_on_mat
from instruments.camera.simulated.whole_leaf import LeafSpec
from instruments.files.photos import encode_png
from instruments.readings import Photo
from workbench.grading.findings import measure_photo
from workbench.verdicts import Cause


@pytest.fixture(scope="module")
def on_mat():
    return leaf_on_mat(LeafSpec())[0].astype("f4")


@pytest.mark.parametrize(
    ("subject", "light", "cause"),
    [
        ("leaf", 0.01, Cause.TOO_DARK),
        ("leaf", 0.15, Cause.TOO_DARK),
        ("grains", 0.03, Cause.TOO_DARK),
        ("leaf", 0.4, None),
        ("leaf", 5, Cause.GLARE),
    ],
)
def test_a_bad_exposure_is_named_as_the_cause(on_mat, subject, light, cause):
    found = measure_photo(Photo("mat.png", encode_png(to_pixels(light * on_mat))), subject)
    assert (found.cause, found.status) == (cause, "refused" if cause else "measured")
