"""Made-up pictures for the tests of photo features."""

import cv2
import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.ndimage import gaussian_filter

from workbench.features.glcm import GLCM_NAMES, glcm_rows


def texture(seed=0, shape=(256, 256), colour=(130, 130, 130), contrast=30):
    """Give RGB grain of a few pixels across, which tiles without a seam."""
    grain = gaussian_filter(np.random.default_rng(seed).standard_normal(shape), 1, mode="wrap")
    return (colour + contrast * grain[..., None] / grain.std()).clip(0, 255).astype(np.uint8)


def disc(radius_px=80):
    return np.hypot(*(np.indices((256, 256)) - 127.5)) < radius_px


def on_tray(rgb, mask, tray):
    return np.where(mask[..., None], rgb, np.array(tray, np.uint8))


def working_picture(path):
    rgb = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR_RGB)
    return cv2.resize(rgb, (256, 256), interpolation=cv2.INTER_AREA)


@st.composite
def masked_pictures(draw, least_side_px=1):
    """Draw a small RGB picture with any mask, or none."""
    shape = draw(st.tuples(*[st.integers(least_side_px, 24)] * 2))
    return draw(arrays(np.uint8, (*shape, 3))), draw(st.none() | arrays(bool, shape))


def glcm_features(grey, mask):
    """Name one picture's row, as the other feature sets do."""
    return dict(zip(GLCM_NAMES, glcm_rows([grey], [mask])[0].tolist(), strict=True))
