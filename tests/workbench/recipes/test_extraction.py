import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from instruments.errors import Problem
from instruments.readings import Photo, Unit
from tests.simulated_data import grainy_pixels, photo_of, spectra, trays
from workbench.progress import CancelledError
from workbench.recipes import photo_features as picture
from workbench.recipes.extraction import extract
from workbench.recipes.input_spec import input_spec_of
from workbench.recipes.presets import preset
from workbench.samples import Sample


def extracted(samples, *recipes):
    return extract(samples, [(recipe, input_spec_of(recipe, samples)) for recipe in recipes])


def test_a_photo_is_decoded_once_for_all_recipes_and_never_again(monkeypatch):
    decoded, load_pixels = [], picture.load_pixels
    monkeypatch.setattr(
        picture, "load_pixels", lambda photo: decoded.append(photo) or load_pixels(photo)
    )
    samples, recipes = trays(1, seed=41).samples, (preset("tea-wavelet"), preset("tea-glcm"))
    first, second = extracted(samples, *recipes), extracted(samples, *recipes)
    assert len(decoded) == 2
    for fresh, cached in zip(first.tables, second.tables, strict=True):
        np.testing.assert_array_equal(fresh.vectors, cached.vectors)
        np.testing.assert_array_equal(fresh.rows, cached.rows)
    other = extracted(samples, recipes[0].changed({"wavelet": "db1"}))
    assert not np.allclose(other.tables[0].vectors, first.tables[0].vectors)


def test_a_cancelled_run_keeps_what_it_had_measured(tmp_path, monkeypatch):
    def cancel_at_the_end(done, total, stage):
        if done == total:
            raise CancelledError

    monkeypatch.setenv("LEAFBENCH_HOME", str(tmp_path))
    samples, recipe = trays(20).samples, preset("tea-wavelet")
    with pytest.raises(CancelledError):
        extract(samples, [(recipe, input_spec_of(recipe, samples))], cancel_at_the_end)
    monkeypatch.delattr(picture, "load_pixels")
    assert len(extracted(samples, recipe).samples) == 40


@pytest.mark.parametrize("spoil", ["no folder", "damaged", "damaged entries"])
def test_a_cache_that_cannot_be_used_changes_nothing(tmp_path, monkeypatch, spoil):
    samples, recipe = trays(1).samples, preset("tea-wavelet")
    monkeypatch.setenv("LEAFBENCH_HOME", str(tmp_path))
    expected = extracted(samples, recipe).tables[0].vectors
    (file,) = (tmp_path / "cache").iterdir()
    if spoil == "damaged entries":
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("UPDATE features SET value = substr(value, 1, 99)")
    else:
        file.write_bytes(b"not a database" * 100)
    if spoil == "no folder":
        monkeypatch.setenv("LEAFBENCH_HOME", str(file))
    np.testing.assert_array_equal(extracted(samples, recipe).tables[0].vectors, expected)


def test_bad_photos_are_named_and_the_rest_go_on():
    dark = Sample("dark", (photo_of(grainy_pixels(1) // 20),))
    damaged = Sample("damaged", (Photo("damaged", b"\xff\xd8 and no more"),))
    extraction = extracted([dark, *trays(1).samples, damaged], preset("tea-wavelet"))
    assert [problem.name for problem in extraction.left_out] == ["dark", "damaged"]
    assert extraction.tables[0].names.tolist() == ["fine 0", "coarse 0"]


def test_the_published_range_is_kept_in_either_unit():
    samples, recipe = spectra(2).samples, preset("nir-origin", published=True)
    axis = input_spec_of(recipe, samples).x
    assert (axis[0], axis[-1]) == pytest.approx((4000, 9000), abs=70)
    in_nm = [
        replace(each, readings=(replace(s, x=1e7 / s.x, x_unit=Unit.NM),))
        for each in samples
        for s in each.spectra
    ]
    np.testing.assert_allclose(1e7 / input_spec_of(recipe, in_nm).x[::-1], axis)


def test_a_range_outside_the_spectra_is_explained():
    recipe = preset("nir-origin").changed({"range_from": 100, "range_to": 200})
    with pytest.raises(Problem, match="run from 4000 to 12000"):
        input_spec_of(recipe, spectra(2).samples)


def test_a_slightly_short_spectrum_shortens_the_axis_and_a_far_shorter_one_is_left_out():
    def cut(sample, points):
        (spectrum,) = sample.spectra
        return replace(
            sample, readings=(replace(spectrum, x=spectrum.x[points:], y=spectrum.y[points:]),)
        )

    *whole, slightly, far = spectra(5).samples
    extraction = extracted([*whole, cut(slightly, 1), cut(far, 30)], preset("nir-origin"))
    assert extraction.tables[0].vectors.shape == (4, 119)
    assert [problem.name for problem in extraction.left_out] == [far.name]
