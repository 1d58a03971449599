import io
import json
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from PIL import Image

import workbench
from instruments.files.photos import load_pixels
from instruments.ftnir.simulator import tea_spectra
from instruments.readings import Kind, Photo, Region, Unit
from tests.small_models import SPECTRUM_POINTS, approve, origin_model
from tests.workbench.graded_lots import ANA, bought_lot
from tests.workbench.project.making import leaf
from workbench.bench import people
from workbench.bench.collect.loading import load_samples
from workbench.bench.record import close_lot
from workbench.project.people import Role
from workbench.project.project import Project
from workbench.samples import Dataset, Property, Sample
from workbench.spreadsheets import write_csv


def test_lots_are_listed_closed_exported_and_merged(leafbench, project, station, tmp_path):
    station.change(outbox_folder=tmp_path, outbox_format="json")
    bought_lot(project)
    [lot] = leafbench("lots", project.folder, "--json").json
    wanted = ("name", "product", "samples", "grade", "result", "weight_kg", "status")
    assert [lot[key] for key in wanted] == ["Lot 1", "Tobacco", 4, "Pale", "fail", 145.35, "open"]
    assert "Li Ming" in leafbench("lots", project.folder).out
    totals = leafbench("lots", project.folder, "--totals", date.today(), "--json").json
    assert [each["value"] for each in totals] == ["71.78", "196.65", None]
    assert "196.65" in leafbench("lots", project.folder, "--totals").out
    project.close()

    closed = leafbench("lot", "close", project.folder, "--lot", "lot 1", "--operator", "Ana")
    assert closed.out == "The lot “Lot 1” is closed. Result: fail.\n"
    [sent] = tmp_path.glob("Lot_1_*.json")
    for name in ("a.json", "a.CSV", "a.xlsx"):
        run = leafbench(
            "export", project.folder, "--lot", "Lot 1", "--out", tmp_path / name, "--json"
        )
        assert run.json["samples"] == 5
    assert json.loads(sent.read_bytes()) == json.loads((tmp_path / "a.json").read_bytes())
    for lot_name, file, said in (("Lot 1", "a.doc", "must end in"), ("L9", "b.csv", "no such lot")):
        run = leafbench("export", project.folder, "--lot", lot_name, "--out", tmp_path / file)
        assert (run.status, said in run.err) == (1, True)
    run = leafbench("merge", tmp_path / "office", project.folder, tmp_path / "nowhere", "--json")
    assert (run.status, run.json[0]["added"]) == (1, ["Lot 1"])


def test_voiding_needs_the_pin_here_too(leafbench, project, monkeypatch):
    monkeypatch.setattr(people, "_COST", (16, 1, 1))
    bought_lot(project)
    people.save_person(project, "Sue", Role.SUPERVISOR, ANA, "2468")
    project.close()
    words = (
        "lot",
        "void",
        project.folder,
        "--lot",
        "Lot 1",
        "--operator",
        "Ana",
        "--reason",
        "Twice",
    )
    for name, typed, said in (
        ("", "2468\n", "needs the PIN of a supervisor"),
        ("Sue", "", "needs the PIN of a supervisor"),
        ("Sue", "1357\n", "is wrong"),
        ("Sue", "2468\n", "is void"),
    ):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        run = leafbench(*words, "--allowed-by", name)
        assert said in run.err + run.out


def photo(seed, **fields):
    encoded, pixels = io.BytesIO(), np.random.default_rng(seed).integers(0, 255, (40, 60, 3))
    Image.fromarray(pixels.astype(np.uint8)).save(encoded, "PNG")
    return Photo(f"{seed}.png", encoded.getvalue(), **fields)


def readings_of(kind, seed):
    [nir] = tea_spectra(1, points=40, seed=seed)
    return {
        "colour": leaf(seed, spots=2).readings,
        "nir": (nir,),
        "bare": (replace(nir, x_unit=Unit.UNKNOWN, y_kind=Kind.UNKNOWN),),
        "percent": (replace(nir, y=nir.y * 50, y_kind=Kind.TRANSMITTANCE_PERCENT),),
        "mixed": (
            photo(seed),
            photo(seed + 9, region=Region(0, 0, 0.5, 0.5)),
            nir,
            *leaf(seed).readings,
        ),
    }[kind]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("kind", ["colour", "nir", "bare", "percent", "mixed"])
def test_a_dataset_imports_again_unchanged(leafbench, project, tmp_path, kind, suffix):
    properties = {"Moisture": Property(12.25, "%"), "Code": Property("007")}
    samples = [
        Sample(
            name, readings_of(kind, n), label, f"g{n}", "2026", properties=properties if n else {}
        )
        for n, (name, label) in enumerate((("云南, 1", "Pale"), ("002", "深"), ("c", "")))
    ]
    project.datasets.create("Set").add(samples)
    path = tmp_path / f"set.{suffix}"
    run = leafbench("export", project.folder, "--dataset", "set", "--out", path)
    assert (run.status, run.err) == (0, f"Wrote {path}. Samples: 3.\n")
    for old, new in zip(samples, load_samples([path]).samples, strict=True):
        for field in ("name", "label", "group", "batch", "properties", "simulated"):
            assert getattr(new, field) == getattr(old, field)
        for before, after in zip(old.photos, new.photos, strict=True):
            assert np.array_equal(load_pixels(before), load_pixels(after))
        for before, after in zip(old.spectra, new.spectra, strict=True):
            assert (after.x_unit, after.y_kind) == (before.x_unit, before.y_kind)
            exact = 0 if suffix == "csv" else 1e-15
            np.testing.assert_allclose([after.x, after.y], [before.x, before.y], rtol=exact)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("kind", ["nir", "colour", "mixed"])
def test_odd_words_import_again_unchanged(tmp_path, kind, suffix):
    words = ["=1+1", "007", "1e5", "'=2", "a;-b", '"é", ü', "NA", "-", "Reference 1", "@x", "mean"]
    samples = [
        Sample(
            word,
            readings_of(kind, n),
            *[word] * 3,
            properties=dict.fromkeys(("ID", "group", "2024", "=note"), Property(word)),
        )
        for n, word in enumerate(words)
    ]
    workbench.export_dataset(Dataset("Odd", tuple(samples)), path := tmp_path / f"odd.{suffix}")
    for old, new in zip(samples, workbench.load_dataset(path).samples, strict=True):
        for field in ("name", "label", "group", "batch", "properties"):
            assert getattr(new, field) == getattr(old, field)
        assert len(new.readings) == len(old.readings)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("reading", ["nir", "mixed"])
def test_the_grade_scale_is_exported(tmp_path, reading, suffix):
    scale = ("+1", "Good, bright", "Fair; dull", "Poor")
    samples = tuple(Sample(f"s{n}", readings_of(reading, n), scale[3 - n]) for n in range(2))
    workbench.export_dataset(Dataset("Ordered", samples, scale), path := tmp_path / f"t.{suffix}")
    again = workbench.load_dataset(path)
    assert (again.scale, again.samples[0].properties) == (scale, {})


@pytest.mark.parametrize("kind", [Kind.REFLECTANCE, Kind.TRANSMITTANCE])
@pytest.mark.parametrize("first_nm", [190, 380])
def test_fractions_with_a_spike_do_not_come_back_as_percent(tmp_path, kind, first_nm):
    (reading, *_), x = readings_of("nir", 0), np.arange(first_nm, 800.0, 5)
    y = np.where(x == first_nm, 30, 0.4)
    spiked = replace(reading, x=x, y=y, x_unit=Unit.NM, y_kind=kind)
    workbench.export_dataset(Dataset("Ends", (Sample("a", (spiked,)),)), path := tmp_path / "t.csv")
    (again,) = workbench.load_dataset(path).samples[0].spectra
    assert (again.y_kind, again.y.tolist()) == (kind, y.tolist())


def test_an_export_names_the_samples_that_would_import_otherwise(tmp_path):
    twins = tuple(Sample("1", readings_of("nir", n)) for n in range(2))
    with pytest.warns(UserWarning, match="other names.*: 1"):
        workbench.export_dataset(Dataset("Twins", twins), path := tmp_path / "twins.csv")
    assert [each.name for each in workbench.load_dataset(path).samples] == ["1", "1 (2)"]


def test_a_table_is_graded_into_a_lot_once(leafbench, project, tmp_path):
    approve(project, origin_model(), "Tea")
    project.close()
    spectra = list(tea_spectra(4, points=SPECTRUM_POINTS, seed=7))
    cells = (("B1", 41.5), ("B2", 30), ("B3", "heavy"), ("B4", -2))
    rows = [[*own, *each.y] for own, each in zip(cells, spectra, strict=True)]
    write_csv(tmp_path / "day.csv", [["Bale", "Weight (kg)", *spectra[0].x], *rows])
    into = ("grade", "--project", project.folder, "--operator", "Ana", "--lot", "L1")
    files = (tmp_path / "day.csv", "--unit", "cm-1", "--kind", "absorbance", "--json")
    assert "has no approved model" in leafbench(*into, "--product", "Rice", *files).err
    for _ in range(2):
        run = leafbench(*into, "--product", "tea", *files)
        assert [row["status"] == "refused" for row in run.json] == [False, False, True, True]
        assert (run.status, "kilograms above 0, not “heavy”" in run.err) == (1, True)
    with Project.open(project.folder) as opened:
        entries = opened.history.search()
        assert [(e.details.bale, e.details.weight_kg) for e in entries] == [
            ("B2", 30),
            ("B1", 41.5),
        ]
        close_lot(opened, entries[0].lot_id, ANA)
    assert "is closed" in leafbench(*into, "--product", "Tea", *files).err


def test_bales_keep_their_spelling_and_weights_their_unit(leafbench, project, tmp_path):
    approve(project, origin_model(), "Tea")
    project.close()
    spectra = list(tea_spectra(3, points=SPECTRUM_POINTS))
    bales = {"12.1": "45,2 kg", "12.10": "50", "2026.0017": "7.5"}
    rows = [(f"s{n}", *pair, *spectra[n].y) for n, pair in enumerate(bales.items())]
    write_csv(tmp_path / "day.csv", [("Sample", "Bale", "Net weight", *spectra[0].x), *rows])
    into = ("--project", project.folder, "--product", "Tea", "--lot", "L", "--operator", "Ana")
    leafbench("grade", *into, tmp_path / "day.csv", "--unit", "cm-1", "--kind", "absorbance")
    with Project.open(project.folder) as graded:
        found = {each.details.bale: each.details.weight_kg for each in graded.history.search()}
    assert found == {"12.1": 45.2, "12.10": 50, "2026.0017": 7.5}


def test_an_ambiguous_weight_is_refused_and_a_net_weight_is_paid(leafbench, project, tmp_path):
    approve(project, origin_model(), "Tea")
    project.close()
    spectra = list(tea_spectra(2, points=SPECTRUM_POINTS))
    rows = [(f"s{n}", *each.y) for n, each in enumerate(spectra)]
    write_csv(tmp_path / "day.csv", [("id", *spectra[0].x), *rows])
    (tmp_path / "kg.csv").write_text("file;Weight;Net weight\ns0;1300;1,250\ns1;990;980")
    into = ("--project", project.folder, "--product", "Tea", "--lot", "L", "--operator", "Ana")
    files = (tmp_path / "day.csv", "--sheet", tmp_path / "kg.csv")
    run = leafbench("grade", *into, *files, "--unit", "cm-1", "--kind", "absorbance")
    assert (run.status, "s0: Net weight “1,250” could be 1250 or 1.25" in run.err) == (1, True)
    with Project.open(project.folder) as graded:
        assert [each.details.weight_kg for each in graded.history.search()] == [980]


def test_totals_are_not_taken_for_those_of_a_search(leafbench, project):
    assert leafbench("lots", project.folder, "--totals", "--find", "Li").status == 2
