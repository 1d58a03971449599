from dataclasses import replace

import pytest

from instruments.errors import Problem
from instruments.readings import Channel, Origin, Photo
from tests.small_models import approve, colour_model, leaf_model, leaves, origin_model
from workbench.bench.grade.evidence import gather_evidence
from workbench.bench.grade.grading import Assembly, GradingSession
from workbench.bench.models import store_model
from workbench.features.colour import swatch_rgb, tristimulus
from workbench.project.project import Project
from workbench.recipes.input_spec import Source
from workbench.samples import Sample

BOTH = ("spectrophotometer", "camera")


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "project") as project:
        approve(project, leaf_model(), name="First")
        yield project


@pytest.fixture
def session(project):
    return GradingSession(project).resumed().with_operator("Ana").with_lot("L1").loaded()


def test_a_sample_graded_twice_is_saved_once(session, project):
    leaf = leaves(1, seed=5)[1]
    first, finding = session.grade(leaf)
    assert session.grade(leaf)[0] == first
    assert project.history.of_lot(session.lot.id) == [first]
    assert (first.verdict, first.verdict.grade) == (finding.verdict, "Orange")
    assert (first.operator, *first.models.values()) == ("Ana", "First")


def test_a_real_sample_under_a_simulated_model_is_marked(session):
    real = leaves(1, origin=Origin())[0]
    assert not real.simulated
    assert session.grade(real)[0].simulated


def test_the_open_lot_and_its_unfinished_leaf_are_resumed(session, project):
    leaf = leaves(1)[0]
    session.keep(Assembly(session.roles).grown(replace(leaf, readings=leaf.readings[:5])))
    again = GradingSession(project, operator="Ana").resumed().loaded()
    part = again.unfinished().part
    assert (again.lot, part.id, len(part.readings)) == (session.lot, leaf.id, 5)
    again.grade(leaf)
    assert again.unfinished().sample is None


def test_two_instruments_fill_one_sample_and_it_resumes_between_them(session):
    card = session.model.card
    channels = card.expects.channels | {Channel.PHOTO: Source()}
    card = card.model_copy(
        update={"expects": card.expects.model_copy(update={"channels": channels})}
    )
    predictors = {session.models[0].hash: replace(session.model, card=card)}
    scheme = replace(session.scheme, predictors=predictors)
    leaf, on_both = leaves(1)[0], replace(session, scheme=scheme)
    on_both.keep(Assembly(BOTH).passed_on(leaf))
    resumed = on_both.unfinished()
    assert (resumed.role, resumed.part) == ("camera", None)
    done = resumed.passed_on(Sample("photo", (Photo("photo", b"x"),)))
    assert (done.role, done.sample.id) == ("", leaf.id)
    assert (len(done.sample.spectra), len(done.sample.photos)) == (12, 1)
    assert session.unfinished().sample is None


def test_a_closed_lot_stays_closed_until_it_is_reopened(session):
    closed = session.with_lot_closed().with_lot("other").with_lot("l1")
    assert (closed.lot.id, closed.ready) == (session.lot.id, False)
    assert closed.with_lot_reopened("One more").ready


def test_another_product_needs_its_own_lot_and_model(session, project):
    approve(project, origin_model(), "Tea")
    tea = session.with_product("Tea")
    assert (tea.lot, tea.model, tea.loaded().roles) == (None, None, ("ftnir",))


def test_only_approved_models_are_offered_and_going_back_retires_none(session, project):
    draft = store_model(project, leaf_model().accepting(0.2), "Draft", "Tobacco")
    with pytest.raises(Problem, match="not approved"):
        session.with_model(draft.id)
    approve(project, leaf_model().accepting(0.1), name="Second")
    newer = session.with_product("Tobacco")
    assert [each.name for each in newer.models] == ["Second", "First"]
    back = newer.with_model(newer.models[1].id)
    assert [each.name for each in back.models] == ["First", "Second"]


def test_a_model_for_another_illuminant_grades_nothing(session):
    misfit = replace(session, illuminant="D65").loaded()
    assert not misfit.ready
    with pytest.raises(Problem, match="F7"):
        misfit.grade(leaves(1)[0])


def test_a_model_for_another_instrument_says_so(session, project):
    origin = Origin("Spectrolino", settings={"specular": "excluded"})
    approve(project, colour_model(leaves(6, origin=origin)))
    session = session.with_product("Tobacco").loaded()
    assert session.misfit("spectrophotometer", origin) is None
    assert "not the CM-700d" in str(session.misfit("spectrophotometer", Origin("CM-700d")))


def test_evidence_shows_the_colour_of_each_reading_and_of_the_nearest(session):
    leaf = leaves(1, seed=5)[1]
    entry, _ = session.grade(leaf)
    evidence = gather_evidence(session, entry, None, None)
    colours = [tuple(swatch_rgb(tristimulus(each.x, each.y))) for each in leaf.spectra]
    assert list(evidence.reading_swatches) == colours
    assert list(evidence.nearest) == ["Orange", entry.verdict.runner_up]
    for name, swatch in evidence.nearest["Orange"]:
        assert name.startswith("Orange")
        assert swatch == pytest.approx(evidence.swatch, abs=20)
