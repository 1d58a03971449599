"""The script that a laboratory would write: Pillow, then PyWavelets or scikit-image, in a pool."""

import numpy as np
from PIL import Image

from tests.workbench.features import references


def _opened(path):
    with Image.open(path) as image:
        return image.convert("RGB").resize((256, 256), Image.Resampling.BOX)


def tea_wavelet(path):
    image = _opened(path)
    entropies = references.wavelet_entropies(np.asarray(image.convert("L")), "bior4.4")
    return [*references.colour_histogram(np.asarray(image)), *entropies]


def tea_glcm(path):
    return references.glcm_values(np.asarray(_opened(path).convert("L")))


BY_RECIPE = {"tea-wavelet": tea_wavelet, "tea-glcm": tea_glcm}


def vectors_of(folder, recipe, pool):
    """Give (photos, features) for the JPEGs in a folder's subfolders."""
    return np.array(list(pool.map(BY_RECIPE[recipe], sorted(folder.glob("*/*.jpg")), chunksize=8)))
