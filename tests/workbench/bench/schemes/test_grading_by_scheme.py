import json
from dataclasses import replace

import numpy as np
import pytest

from instruments.camera.simulated.on_mat import leaf_on_mat, rice_on_mat
from instruments.camera.simulated.scatter import Rice
from instruments.errors import Problem
from instruments.files.photos import encode_png
from instruments.readings import Photo
from tests.mixtures import calibration, mixtures, sample_of
from tests.small_models import approve, leaf_model, leaves, trained
from workbench.bench.demo import BOTH_INSTRUMENTS, WHOLE_LEAF
from workbench.bench.grade.grading import GradingSession
from workbench.bench.grade.tracing import recompute, trace
from workbench.bench.grade_files import session_for
from workbench.bench.people import PinNeeded, save_person, sign
from workbench.bench.record import close_lot
from workbench.bench.report.lot_summary import Rule, summarise_lot
from workbench.bench.schemes import editing
from workbench.bench.schemes.approval import approve_scheme, offers, retire_scheme
from workbench.bench.schemes.presets import preset_schemes
from workbench.bench.schemes.simulated import LEAVES
from workbench.bench.schemes.trial import try_scheme
from workbench.cli.main import main
from workbench.grading.limits import FactorSpec
from workbench.grading.photo_factors import WITH_OWN_ERROR
from workbench.grading.table import Grade, TableScheme
from workbench.project.acts import Act, Signature
from workbench.project.people import Role
from workbench.project.project import Project
from workbench.samples import Sample
from workbench.verdicts import Cause, Hindrance, Status

ANA = Signature("Ana")
RICE = preset_schemes()["rice-broken"]


@pytest.fixture
def demo(new_demo_folder):
    with Project.open(new_demo_folder) as project:
        yield project


def at_work(project, product):
    return session_for(project, product, "Ana", "F7").with_lot("L1")


def demo_leaf(project, grade):
    return next(s for s in project.datasets.get("Whole leaves").load().samples if s.label == grade)


def photographed(pixels):
    return Sample("photo", (Photo("photo.png", encode_png(pixels)),))


def test_a_leaf_is_graded_recorded_and_recomputed_by_the_version_that_graded_it(demo):
    session = at_work(demo, WHOLE_LEAF)
    entry, made = session.grade(demo_leaf(demo, "B3F"))
    assert (session.roles, entry.final_grade) == (("camera",), "B3F")
    assert entry.verdict.detail == "For B2F length_mm must be at least 457 mm; it is 431."
    assert demo.history.assessment(entry.sample_id) == made
    length = next(each for each in made.factors if each.name == "length_mm")
    measured = [each for each in made.factors if each.source == "measured"]
    assert all((each.low is not None) == (each.name in WITH_OWN_ERROR) for each in measured)
    assert (length.unit, length.low < 431 < length.high) == ("mm", True)

    row = session.table.scale.index("B2F")
    shorter = demo.schemes.current(WHOLE_LEAF).scheme
    approve_scheme(demo, WHOLE_LEAF, editing.with_limit(shorter, row, "length_mm", ">=400"), ANA)
    assert at_work(demo, WHOLE_LEAF).scheme.assess(demo_leaf(demo, "B3F")).verdict.grade == "B2F"
    assert trace(demo, entry).scheme.version == 1
    assert recompute(demo, entry).agrees

    summary = summarise_lot(demo, close_lot(demo, entry.lot_id, ANA).id)
    assert (summary.rule, summary.grade) == (Rule.UNIFORMITY, "B3F")
    assert summary.schemes == ("US flue-cured, lemon and orange, v1",)


def test_a_camera_that_has_seen_no_chart_gives_no_sure_colour(demo):
    session = GradingSession(demo).resumed().loaded()
    verdict = session.grade(photographed(leaf_on_mat(LEAVES["B3F"])[0]))[0].verdict
    assert (verdict.status, verdict.cause) == (Status.BORDERLINE, Cause.UNCALIBRATED_COLOUR)


def test_an_empty_mat_is_refused_and_that_recomputes(demo):
    entry, _ = at_work(demo, WHOLE_LEAF).grade(photographed(np.full((300, 400, 3), 230, np.uint8)))
    assert (entry.verdict.status, entry.verdict.cause) == (Status.REFUSED, Cause.EMPTY)
    assert recompute(demo, entry).agrees


def test_hand_factors_outlast_a_restart_and_end_with_their_lot(demo):
    session = GradingSession(demo).resumed()
    oil, sample = session.table.by_hand[0], Sample("leaf", ())
    session.with_next_level(oil)
    again = GradingSession(demo).resumed()
    assert again.with_hand_factors(sample).properties["oil"].value == "oily"
    assert again.with_lot("Another").with_hand_factors(sample).properties == {}


def test_the_spectrophotometer_gives_the_colour_and_the_camera_the_rest(demo):
    session, leaf = at_work(demo, BOTH_INSTRUMENTS), demo_leaf(demo, "B3F")
    spots = leaves(1)[0]
    made = session.scheme.assess(replace(leaf, readings=spots.readings + leaf.readings))
    known = {each.name: each for each in made.factors}
    alone = at_work(demo, "Tobacco").scheme.assess(spots)
    assert session.roles == ("spectrophotometer", "camera")
    assert known["length_mm"].value == pytest.approx(431, rel=0.01)
    assert known["chroma"].value == pytest.approx(np.hypot(known["a"].value, known["b"].value))
    assert known["hue_deg"].low < known["hue_deg"].value < known["hue_deg"].high
    assert known["L"] in alone.factors


def test_grains_are_graded_within_their_sampling_error(project):
    approve_scheme(project, "Rice", RICE, ANA)
    rice = rice_on_mat(Rice(width_mm=2.3, broken_share=0.2), np.random.default_rng(0))
    entry, made = at_work(project, "Rice").grade(photographed(rice))
    broken, margin = made.factors[0], made.photo.errors["broken_percent"]
    assert broken.high - broken.value == pytest.approx(margin)
    assert entry.verdict.status is Status.BORDERLINE
    assert entry.verdict.reasons[0].hindrance is Hindrance.NEAR


def test_numbers_alone_need_no_scheme(project):
    approve(project, calibration().model, "Leaf")
    session, sample = at_work(project, "Leaf"), mixtures(1, seed=4).samples[0]
    entry, made = session.grade(sample)
    expected = calibration().model.grade(sample).values
    assert (session.roles, entry.final_grade) == (("ftnir",), "Measured")
    assert entry.verdict.values == expected
    assert [(f.value, f.low, f.high) for f in made.factors if f.model] == [
        (each.value, each.low, each.high) for each in expected.values()
    ]
    assert recompute(project, entry).agrees

    entry, made = session.grade(sample_of("odd", sample.spectra[0].y[::-1] * 3))
    assert entry.verdict.status is Status.UNFAMILIAR
    assert [each.value for each in made.factors if each.model] == ["", ""]


def test_a_class_and_numbers_need_no_scheme_whichever_was_approved_last(project):
    def wetness(sample):
        return "Wet" if sample.properties["Moisture"].value > 12 else "Dry"

    labelled = [replace(each, label=wetness(each)) for each in mixtures().samples]
    classifier = trained(labelled, features=["spectrum"], classifier="lda", settings={"pca": 3})
    approve(project, classifier, "Leaf", "Classes")
    approve(project, calibration().model, "Leaf", "Numbers")
    sample = mixtures(1, seed=4).samples[0]
    session = at_work(project, "Leaf")
    entry, _ = session.grade(sample)
    assert list(entry.models.values()) == ["Classes", "Numbers"]
    assert replace(entry.verdict, values={}) == session.model.grade(sample)
    assert entry.verdict.grade == classifier.grade(sample).grade
    assert list(entry.verdict.values) == ["Moisture", "Nicotine"]


def test_a_table_limits_a_predicted_number_by_its_interval(project):
    approve(project, calibration().model, "Leaf")
    sample = mixtures(1, seed=4).samples[0]
    number = calibration().model.grade(sample).values["Moisture"]
    spec = next(o.spec for o in offers(project, "Leaf", RICE) if o.spec.name == "Moisture")
    table = TableScheme(name="Dry", factors=[spec], grades=[Grade(name="Dry"), Grade(name="Wet")])
    for most, status, grade in (
        (number.high + 0.001, Status.GRADED, "Dry"),
        (number.high - 0.001, Status.BORDERLINE, "Dry"),
        (number.low - 0.001, Status.GRADED, "Wet"),
    ):
        limited = editing.with_limit(table, 0, "Moisture", f"<= {most}")
        approve_scheme(project, "Leaf", limited, ANA)
        verdict = at_work(project, "Leaf").scheme.assess(sample).verdict
        assert (verdict.status, verdict.grade, spec.unit) == (status, grade, "%")


def test_a_trial_keeps_the_predicted_moisture_when_a_limit_is_changed(project):
    approve(project, calibration().model, "Leaf")
    samples = [replace(each, properties={}) for each in mixtures(1, seed=4).samples]
    typed = FactorSpec(name="moisture", source="entered")
    table = TableScheme(name="Dry", factors=[typed], grades=[Grade(name="Dry"), Grade(name="Wet")])
    limited = editing.with_limit(table, 0, "moisture", "<= 1")
    [tried] = try_scheme(project, "Leaf", table, samples).under(limited).samples
    assert (tried.verdict.status, tried.verdict.grade) == (Status.GRADED, "Wet")


def test_approving_needs_a_pin_and_the_models_and_is_logged(project):
    with pytest.raises(Problem, match="No approved model of “Leaf” predicts “injury_percent”"):
        approve_scheme(project, "Leaf", preset_schemes()["us-flue-cured"], ANA)
    lightness = editing.with_factor(RICE, FactorSpec(name="L", source="measured"))
    with pytest.raises(Problem, match="“L” has no known error"):
        approve_scheme(project, "Rice", lightness, ANA)
    save_person(project, "Sue", Role.SUPERVISOR, ANA, "1234")
    with pytest.raises(PinNeeded):
        approve_scheme(project, "Tobacco", RICE, ANA)
    assert project.schemes.all() == []

    approve(project, leaf_model())
    by = sign(project, Act.APPROVE_SCHEME, "Ana", "Sue", "1234")
    version = approve_scheme(project, "Tobacco", RICE, by)
    assert project.acts.latest(1)[0].by == Signature("Ana", "Sue")
    assert approve_scheme(project, "Tobacco", RICE, by) == version
    assert at_work(project, "Tobacco").roles == ("camera",)
    retire_scheme(project, version.id, by)
    assert at_work(project, "Tobacco").roles == ("spectrophotometer",)


def test_the_command_line_grades_by_the_scheme(new_demo_folder, tmp_path, capsys):
    (tmp_path / "leaf.png").write_bytes(encode_png(leaf_on_mat(LEAVES["B3F"], chart=True)[0]))
    table = tmp_path / "leaves.csv"
    table.write_text("file,Oil,body,ripeness\nleaf.png,Oily,fleshy,ripe\n")
    lot = ["--product", "whole leaf", "--lot", "L1", "--operator", "Ana"]
    assert main(["grade", "--project", str(new_demo_folder), *lot, str(table), "--json"]) == 0
    [row] = json.loads(capsys.readouterr().out)
    assert (row["grade"], row["simulated"]) == ("B3F", True)
    assert "For B2F length_mm must be at least 457 mm" in row["detail"]
