import csv
from itertools import groupby

import numpy as np
import pytest
from PIL import Image

from workbench.recipes.presets import PRESETS, preset
from workbench.recipes.recipe import describe

NO_SAMPLE_SPECTRA = {"reference_single_beam", "arbitrary", "raman_intensity", "interferogram"}


def records(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_inspect_matches_every_expected_row(leafbench, shared):
    rows = records(shared("vendor-files/expected.csv"))
    assert rows
    for row in rows:
        path = shared(f"vendor-files/{row['file']}")
        run = leafbench("inspect", path, "--json")
        if row["y_kind"] in NO_SAMPLE_SPECTRA:
            assert (run.status, run.json) == (1, [])
            assert path.name in run.err
            continue
        first, *_ = spectra = run.json
        found = {
            "n_spectra": len(spectra),
            "n_points": len(first["x"]),
            "x_first": first["x"][0],
            "x_last": first["x"][-1],
            "y_first": first["y"][0],
            "y_last": first["y"][-1],
            "y_mean": np.mean(first["y"]),
            "y_mean_all": np.concatenate([each["y"] for each in spectra]).mean(),
        }
        assert found == pytest.approx({key: float(row[key]) for key in found}, rel=1e-6), path
        may_be = ["unknown"] if path.parent.name in ("dpt", "table") else []
        assert first["x_unit"] in [row["x_unit"], *may_be], path
        assert first["y_kind"] in [row["y_kind"], *may_be], path
        assert (run.status, "leafbench:" in run.err) == (0, False)


def test_a_bad_input_is_named_and_the_others_are_done(leafbench, harvests):
    run = leafbench("inspect", "absent.0", harvests[0], "--unit", "CM-1", "--json")
    assert (run.status, run.err.splitlines()[0]) == (1, "leafbench: absent.0: does not exist")
    assert [each["x_unit"] for each in run.json] == ["cm-1"] * 48


def test_colour_matches_every_reference_row(leafbench, shared, tmp_path):
    def conditions(row):
        return row["sampling"], row["illuminant"], row["observer"]

    spectra = records(shared("colour/reference/spectra.csv"))
    reference = sorted(records(shared("colour/reference/reference.csv")), key=conditions)
    assert len(reference) == 930
    for (sampling, illuminant, observer), rows in groupby(reference, conditions):
        first, last, step = map(int, sampling.replace("/", "-").split("-"))
        columns = ["id", *map(str, range(first, last + 1, step))]
        lines = [columns, *([each[column] for column in columns] for each in spectra)]
        (table := tmp_path / "t.csv").write_text("\n".join(map(",".join, lines)))
        run = leafbench(
            "colour", table, "--illuminant", illuminant, "--observer", observer, "--json"
        )
        found = {each["name"]: each for each in run.json}
        for row in rows:
            expected = {key: float(row[key]) for key in "XYZxyLab"}
            assert {key: found[row["id"]][key] for key in expected} == pytest.approx(
                expected, abs=0.01
            )


def test_colour_refuses_a_lamp_and_prints_the_rest(leafbench, shared):
    folder = shared("colour/export_files")
    lamp, chart = folder / "led_lightbox_emission.sp", folder / "colorchecker_cgats17.txt"
    run = leafbench("colour", lamp, chart)
    assert (run.status, len(run.out.splitlines())) == (1, 2 + 24)
    assert "led_lightbox_emission.sp: holds the spectrum of a lamp" in run.err


def test_features_are_given_even_for_a_photo_that_grading_would_refuse(leafbench, tmp_path):
    Image.new("RGB", (64, 64)).save(tmp_path / "black.png")
    (tmp_path / "cut.png").write_bytes(b"\x89PNG")
    words = "features", tmp_path, "--recipe", "tea-wavelet", "--published"
    run = leafbench(*words, "--json")
    (black,) = run.json
    assert (black["name"], len(black["features"])) == ("black.png", 64 + 16)
    assert sorted(black["features"].values())[-2:] == pytest.approx([0, 1])
    assert (run.status, "cut.png" in run.err) == (1, True)
    assert len(leafbench(*words).out.splitlines()) == 2 + 80


def test_every_setting_that_recipes_lists_can_be_set(leafbench):
    listed = leafbench("recipes", "--json").json
    assert [each["name"] for each in listed] == [*PRESETS, "pls", "injury"]
    for each in listed[: len(PRESETS)]:
        typed = dict(describe({s["name"]: s["value"]}).split("=") for s in each["settings"])
        before, after = preset(each["name"]), preset(each["name"]).typed(typed)
        assert all(after.part(part) == before.part(part) for part in before.parts)
    assert "classifier (chosen by the data)" in leafbench("recipes", "nir-origin").out


def test_weights_are_installed_from_a_folder(leafbench, weights_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("LEAFBENCH_HOME", str(tmp_path))
    assert leafbench("weights", "--from", tmp_path).status == 1
    installed = leafbench("weights", "--from", weights_folder, "--json").json
    assert installed["file"].startswith(str(tmp_path))
    assert leafbench("weights", "--json").json == installed


def test_naming_the_pretrained_recipe_downloads_its_weights(leafbench, monkeypatch):
    downloads = []
    monkeypatch.setattr("workbench.cli.recipe_options.download_weights", downloads.append)
    leafbench("evaluate", "absent", "--recipe", "auto")
    assert not downloads
    run = leafbench("evaluate", "absent", "--recipe", "pretrained")
    assert (len(downloads), run.err.startswith("Downloading the weights")) == (1, True)


def test_features_names_every_unusable_sample_and_still_writes_json(leafbench, tmp_path):
    for name in ("first.jpg", "second.jpg"):
        (tmp_path / name).write_text(name)
    run = leafbench("features", tmp_path, "--recipe", "tea-glcm", "--json")
    assert (run.status, run.json) == (1, [])
    assert [line.split(": ")[1] for line in run.err.splitlines()] == ["first.jpg", "second.jpg"]
