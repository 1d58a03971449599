import numpy as np

from instruments.ftnir.simulator import tea_spectra
from workbench.bench.thumbnails import make_thumbnail
from workbench.samples import Sample


def test_the_highest_wavenumber_is_on_the_left_as_in_the_plots():
    spectrum = next(tea_spectra(1, points=100))
    across, height = make_thumbnail(Sample("a", (spectrum,)), 88).curve.T
    assert height[np.argmin(across)] == spectrum.y[np.argmax(spectrum.x)]
