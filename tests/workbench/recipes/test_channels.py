"""Each recipe with each instrument that can feed it, alone and beside the others."""

import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from instruments.ftnir.simulator import ORIGINS, tea_spectra
from instruments.ftnir.specimens import write_specimen
from instruments.readings import Channel, Kind, Origin, Spectrum, Unit
from instruments.spectrophotometer.leaves import Leaves
from tests.simulated_data import QUICK, grainy_pixels, photo_of
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import load_samples
from workbench.bench.grade.evidence import evidence_of
from workbench.bench.instrument_kinds import instruments_for
from workbench.bench.train.training import train
from workbench.models.model_file import load_model, save_model
from workbench.recipes.input_spec import InputSpec, Source, input_spec_of
from workbench.recipes.presets import preset
from workbench.samples import Dataset, Sample
from workbench.verdicts import Cause

COUNT = 18
LABELS = ORIGINS[:2]
COLOUR_AND_POINTS = preset("nir-origin").changed(
    {"features": ["colour", "spectrum"], "scatter": "snv", "derivative": 0, "classifier": "lda"}
)


def reaching_into_the_infrared(spectrum):
    x = np.arange(400.0, 2501.0, 10)
    return replace(spectrum, x=x, y=np.interp(x, spectrum.x, spectrum.y), origin=Origin("ASD"))


@cache
def readings():
    """Give each instrument's readings of each sample, whose labels alternate."""
    leaves = Leaves(0, origin=Origin("CM-700d", settings={"specular": "excluded"}))
    colour = [leaves.leaf((2, 9)[n % 2])[:3] for n in range(COUNT)]
    scans = list(tea_spectra(8 * COUNT, points=80, origins=LABELS))
    by_label = [[each for each in scans if each.columns["label"] == label] for label in LABELS]
    return {
        "colour": colour,
        "ftnir": [[by_label[n % 2][n]] for n in range(COUNT)],
        "vis-nir": [list(map(reaching_into_the_infrared, leaf)) for leaf in colour],
        "camera": [[photo_of(grainy_pixels(1 + n % 2, seed=n)[:96, :96])] for n in range(COUNT)],
    }


def samples_from(instruments):
    parts = zip(*(readings()[name] for name in instruments.split()), strict=True)
    return [
        Sample(str(n), tuple(each for part in own for each in part), LABELS[n % 2])
        for n, own in enumerate(parts)
    ]


def trained(recipe, instruments):
    return train(Dataset("Leaves", tuple(samples_from(instruments)[2:])), recipe, QUICK).model


@pytest.mark.parametrize(
    ("recipe", "instruments", "roles"),
    [
        ("tobacco-colour", "colour", ["spectrophotometer"]),
        ("tobacco-colour", "vis-nir", ["ftnir"]),
        ("tobacco-colour", "ftnir colour camera", ["spectrophotometer"]),
        ("tobacco-colour", "vis-nir colour", ["spectrophotometer"]),
        ("nir-origin", "colour", ["spectrophotometer"]),
        ("nir-origin", "ftnir", ["ftnir"]),
        ("nir-origin", "vis-nir", ["ftnir"]),
        ("nir-origin", "colour ftnir camera", ["ftnir"]),
        ("both", "colour", ["spectrophotometer"]),
        ("both", "ftnir colour", ["spectrophotometer", "ftnir"]),
        ("auto", "ftnir colour", ["spectrophotometer"]),
        *(
            (recipe, "colour ftnir camera", ["camera"])
            for recipe in ("tea-wavelet", "tea-glcm", "rice-weibull", "pretrained")
        ),
    ],
)
def test_a_model_asks_for_the_instruments_that_fed_it(
    recipe, instruments, roles, request, tmp_path
):
    if recipe == "pretrained":
        request.getfixturevalue("pretrained_weights")
    model = trained(COLOUR_AND_POINTS if recipe == "both" else preset(recipe), instruments)
    save_model(model, tmp_path / "model")
    model = load_model(tmp_path / "model")
    assert instruments_for(model) == roles
    assert model.card.samples == COUNT - 2
    for sample in samples_from(instruments)[:2]:
        finding = model.examine(sample)
        assert finding.verdict.grade == sample.label
        assert evidence_of(model, sample, finding).nearest
        needed = [each for each in sample.readings if each.channel in model.card.expects.channels]
        assert model.grade(replace(sample, readings=tuple(needed))) == finding.verdict


def test_each_channel_has_its_own_instrument_and_is_missed_by_name():
    model = trained(COLOUR_AND_POINTS, "colour ftnir")
    colour, nir = (model.card.expects.channels[each] for each in (Channel.REFLECTANCE, Channel.NIR))
    assert colour == Source(instruments=("CM-700d",), specular="excluded")
    assert nir == Source(instruments=(readings()["ftnir"][0][0].origin.instrument,))
    for instruments, words in [
        ("colour", "needs an NIR spectrum"),
        ("ftnir", "needs a visible reflectance spectrum"),
        ("colour vis-nir", "not the ASD"),
    ]:
        verdict = model.grade(samples_from(instruments)[0])
        assert verdict.cause is Cause.WRONG_INPUT
        assert words in verdict.detail


@pytest.mark.parametrize(
    ("recipe", "instruments"),
    [("nir-origin", "colour"), ("nir-origin", "ftnir"), ("tobacco-colour", "colour")],
)
def test_the_channels_of_a_version_1_model_are_worked_out(recipe, instruments):
    expects = input_spec_of(preset(recipe), samples_from(instruments))
    stored = json.loads(expects.model_dump_json(exclude={"colour_channel", "points_channel"}))
    (source,) = stored.pop("channels").values()
    stored |= {name: source[name] for name in ("instruments", "specular")}
    assert InputSpec.model_validate(stored) == expects


def test_files_of_both_kinds_load_as_one_sample_for_a_colour_recipe(tmp_path):
    (scan,), (spot, *_) = readings()["ftnir"][0], readings()["colour"][0]
    write_specimen(tmp_path / "scan.0", scan.x, scan.y)
    np.savetxt(tmp_path / "spot.csv", np.column_stack([spot.x, spot.y]), delimiter=",")
    (tmp_path / "manifest.csv").write_text("file,sample\nscan.0,leaf\nspot.csv,leaf\n")
    (sample,) = load_samples([tmp_path], LoadOptions(for_colour=True)).samples
    assert [each.channel for each in sample.readings] == [Channel.NIR, Channel.REFLECTANCE]


@pytest.mark.parametrize(
    ("end", "unit", "kind", "channel"),
    [
        (780, Unit.NM, Kind.REFLECTANCE_PERCENT, Channel.REFLECTANCE),
        (1075, Unit.NM, Kind.REFLECTANCE, Channel.NIR),
        (780, Unit.NM, Kind.ABSORBANCE, Channel.NIR),
        (780, Unit.WAVENUMBER, Kind.REFLECTANCE, Channel.NIR),
    ],
)
def test_only_what_a_colour_instrument_gives_is_reflectance(end, unit, kind, channel):
    assert Spectrum("", np.linspace(380, end, 9), np.ones(9), unit, kind).channel is channel
