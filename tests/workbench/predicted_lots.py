"""Projects in which a model of numbers grades simulated bales."""

from dataclasses import replace
from functools import cache

from workbench.bench.demo_numbers import bales, calibration
from workbench.bench.grade.grading import GradingSession
from workbench.bench.models import store_model
from workbench.project.entries import SampleDetails
from workbench.project.pending import Tag

PRODUCT, POINTS = "Bales", 130


@cache
def numbers_model():
    return calibration(bales(90, POINTS))


def session_with_numbers(project, lot="L1"):
    project.models.approve(store_model(project, numbers_model(), "NIR", PRODUCT).id)
    return fresh_session(project, lot)


def fresh_session(project, lot="L1"):
    return GradingSession(project).with_operator("Ana").with_product(PRODUCT).loaded().with_lot(lot)


def new_bales(count, seed=1):
    return bales(count, POINTS, seed).samples


def foreign(sample):
    (spectrum,) = sample.spectra
    return replace(sample, readings=(replace(spectrum, y=spectrum.y[::-1]),))


def grade(session, sample, bale="", **properties):
    """Grade a bale without the laboratory's values."""
    tag = Tag.new(SampleDetails(bale), None)
    return session.grade(replace(sample, properties=properties), tag)[0]
