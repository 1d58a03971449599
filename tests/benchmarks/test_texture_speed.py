"""The tea methods' features against the plain use of PyWavelets and scikit-image."""

import pytest
from numpy.testing import assert_allclose

from tests.benchmarks.timing import assert_faster, best_seconds
from tests.workbench.features import references
from tests.workbench.features.pictures import working_picture
from workbench.features.glcm import glcm_rows
from workbench.features.grey import to_grey
from workbench.features.histogram import histogram_features
from workbench.features.wavelet import wavelet_features


@pytest.fixture
def paths(shared, one_core):
    return sorted(shared("photos/rice-piles-flash").glob("*/*.jpg"))


def compare(name, baseline, ours, pictures, target):
    for picture in pictures:
        assert_allclose(ours(picture), baseline(picture), atol=1e-9)
    baseline_s, ours_s = (
        best_seconds(lambda work=work: [work(picture) for picture in pictures]) / len(pictures)
        for work in (baseline, ours)
    )
    assert_faster(name, baseline_s, ours_s, target)


def tea_wavelet(rgb):
    return list((histogram_features(rgb, None) | wavelet_features(to_grey(rgb), None)).values())


def test_tea_wavelet(paths):
    def baseline(rgb):
        entropies = references.wavelet_entropies(to_grey(rgb), "bior4.4")
        return [*references.colour_histogram(rgb), *entropies]

    pictures = [working_picture(path) for path in paths[::27]]
    compare("tea-wavelet", baseline, tea_wavelet, pictures, target=3)


def test_tea_glcm(paths):
    def ours(grey):
        return glcm_rows([grey], [None])[0]

    pictures = [to_grey(working_picture(path)) for path in paths[::3]]
    compare("tea-glcm", references.glcm_values, ours, pictures, target=5)
