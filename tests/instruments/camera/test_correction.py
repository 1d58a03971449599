import numpy as np
import pytest

from instruments.camera.correction import WHITE_LEVEL, Correction
from instruments.errors import InstrumentProblem


def flat(level, width=200):
    return np.full((120, width, 3), level, np.uint8)


def test_uneven_tinted_light_and_the_dark_level_are_removed():
    light = np.linspace(150, 230, 200)[None, :, None] * [1, 0.9, 0.7] * np.ones((120, 1, 1))
    reflectance = np.random.default_rng(0).uniform(0, 1, light.shape)
    white, raw = (np.rint(12 + light * share).astype(np.uint8) for share in (1, reflectance))
    corrected = Correction(flat(12), white).apply(raw)
    np.testing.assert_allclose(corrected, reflectance * WHITE_LEVEL, atol=2.5)


def test_levels_beyond_the_references_clip_and_do_not_wrap():
    correction = Correction(flat(20), flat(120))
    assert (correction.apply(flat(5)) == 0).all()
    assert (correction.apply(flat(250)) == 255).all()


@pytest.mark.parametrize(
    ("dark", "white", "advice"),
    [
        (flat(5), flat(255), "overexposed. Dim the lamp"),
        (flat(5), flat((255, 200, 200)), "overexposed"),
        (flat(5), flat(50), "too dark. Put the white sheet"),
        (flat(90), flat(200), "too bright. Cap the lens"),
        (flat(5), flat(200, width=100), "at one resolution"),
        (flat(5), np.hstack([flat(200, 170), flat(10, 30)]), "fill the picture"),
    ],
)
def test_useless_references_are_refused_with_what_to_do(dark, white, advice):
    with pytest.raises(InstrumentProblem, match=advice):
        Correction(dark, white)


def test_a_frame_of_another_size_is_refused():
    with pytest.raises(InstrumentProblem, match="100 x 120 pixels but the references are 200 x"):
        Correction(flat(5), flat(200)).apply(flat(100, width=100))
