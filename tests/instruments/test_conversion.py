import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from instruments.conversion import Unstated, conform, stating
from instruments.errors import FileProblem
from instruments.readings import Kind, Spectrum, Unit

X = np.linspace(9000, 4000, 501)
CM, A = Unit.WAVENUMBER, Kind.ABSORBANCE


def ramp(x=X, unit=CM, kind=A):
    return Spectrum("leaf.0", x, x / 10_000, unit, kind)


@pytest.mark.parametrize("x", [X, X[::-1], np.linspace(3900, 9100, 77)])
def test_values_follow_the_target_axis(x):
    np.testing.assert_allclose(conform(ramp(x), X, CM, A), X / 10_000)


def test_nanometres_become_wavenumbers():
    spectrum = ramp(np.arange(1100.0, 2501, 2), Unit.NM)
    np.testing.assert_allclose(conform(spectrum, X, CM, A), 1e7 / X / 10_000)


SAME_LEAF = {
    Kind.ABSORBANCE: 1.0,
    Kind.REFLECTANCE: 0.1,
    Kind.REFLECTANCE_PERCENT: 10.0,
    Kind.KUBELKA_MUNK: 4.05,
}


@pytest.mark.parametrize("wanted", SAME_LEAF)
@pytest.mark.parametrize("stored", SAME_LEAF)
def test_kinds_convert(stored, wanted):
    spectrum = Spectrum("leaf", X, np.full_like(X, SAME_LEAF[stored]), CM, stored)
    np.testing.assert_allclose(conform(spectrum, X, CM, wanted), SAME_LEAF[wanted])


def test_transmittance_is_absorbance_but_never_reflectance():
    spectrum = Spectrum("film", X, np.full_like(X, 1.0), CM, Kind.TRANSMITTANCE_PERCENT)
    np.testing.assert_allclose(conform(spectrum, X, CM, A), 2)
    with pytest.raises(FileProblem, match="cannot be turned into reflectance"):
        conform(spectrum, X, CM, Kind.REFLECTANCE)


def test_no_light_matters_only_inside_the_range():
    spectrum = Spectrum("leaf", X, np.where(X > 8000, 0, 0.1), CM, Kind.REFLECTANCE)
    np.testing.assert_allclose(conform(spectrum, X[X <= 8000], CM, A), 1)
    with pytest.raises(FileProblem, match="cannot be expressed as absorbance"):
        conform(spectrum, X, CM, A)


@given(st.floats(-4.9, 4.9))
def test_a_shift_under_half_a_point_is_tolerated(shift):
    np.testing.assert_allclose(conform(ramp(X + shift), X, CM, A), X / 10_000, atol=5e-4)


@pytest.mark.parametrize("x", [X[1:], X[:-1], X + 5.1, np.linspace(8900, 4000, 4)])
def test_nothing_is_extrapolated(x):
    with pytest.raises(FileProblem, match=r"leaf.0: covers .* cm-1, but 4000 to 9000 cm-1"):
        conform(ramp(x), X, CM, A)


def test_a_region_left_out_is_not_bridged():
    x = X[(X <= 5000) | (X >= 5400)]
    with pytest.raises(FileProblem, match="no points from 5000 to 5400"):
        conform(ramp(x), X, CM, A)
    np.testing.assert_allclose(conform(ramp(x), x[1:], CM, A), x[1:] / 10_000)


def test_what_is_unknown_on_both_sides_is_the_same():
    spectrum = ramp(unit=Unit.UNKNOWN, kind=Kind.UNKNOWN)
    np.testing.assert_allclose(conform(spectrum, X[5:], Unit.UNKNOWN, Kind.UNKNOWN), X[5:] / 1e4)


def test_a_unit_known_on_one_side_needs_the_same_axis():
    np.testing.assert_allclose(conform(ramp(unit=Unit.UNKNOWN), X, CM, A), X / 1e4)
    np.testing.assert_allclose(conform(ramp(), X, Unit.UNKNOWN, Kind.UNKNOWN), X / 1e4)
    with pytest.raises(FileProblem, match="never stated"):
        conform(ramp(), X[5:], Unit.UNKNOWN, A)


@pytest.mark.parametrize(
    ("unit", "kind", "needs"),
    [
        (Unit.UNKNOWN, A, (True, False)),
        (CM, Kind.UNKNOWN, (False, True)),
        (Unit.UNKNOWN, Kind.UNKNOWN, (True, True)),
    ],
)
def test_what_must_be_asked_is_named_and_can_be_stated(unit, kind, needs):
    spectrum = ramp(unit=unit, kind=kind)
    with pytest.raises(Unstated) as caught:
        conform(spectrum, X[5:], CM, A)
    assert (caught.value.needs_unit, caught.value.needs_kind) == needs
    np.testing.assert_allclose(conform(stating(spectrum, CM, A), X[5:], CM, A), X[5:] / 1e4)


def test_the_file_outranks_what_is_stated():
    stated = stating(ramp(), Unit.NM, Kind.REFLECTANCE)
    assert (stated.x_unit, stated.y_kind) == (CM, A)
