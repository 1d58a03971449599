from typing import Literal

import pytest
from pydantic import BaseModel, Field

from instruments.errors import Problem
from workbench.ui.widgets.form import SettingsForm
from workbench.verdicts import Status


class Settings(BaseModel):
    equalise: bool = True
    wavelet: Literal["db1", "sym4"] | None = "sym4"
    status: Status = Status.REFUSED
    levels: int = Field(default=3, ge=1, le=9)
    cost: float | None = Field(default=1e-9, gt=0)
    orders: tuple[Literal[1, 2, 3], ...] = Field(default=(3, 1), min_length=1)
    band: tuple[float, float] | None = (4000.5, 9000)


@pytest.fixture
def form(show):
    return show(SettingsForm(Settings()))


def test_an_untouched_form_gives_its_settings_back(form):
    assert form.value() == Settings()
    other = Settings(equalise=False, wavelet=None, levels=9, cost=None, orders=(2,), band=None)
    form.set_value(other)
    assert form.value() == other


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("cost", " 0,125", 0.125),
        ("cost", "2e3", 2000),
        ("cost", "", None),
        ("band", "1,5; 2", (1.5, 2)),
        ("band", "400, 700", (400, 700)),
    ],
)
def test_numbers_as_people_type_them(form, name, text, value):
    form.editors[name].setText(text)
    assert getattr(form.value(), name) == value


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("levels", "10", "Levels: .*whole number that is at least 1 and at most 9"),
        ("levels", "2.5", "whole number"),
        ("levels", "", "at least 1"),
        ("levels", "1.000", "two ways"),
        ("cost", "1,000", "two ways"),
        ("cost", "0", "more than 0"),
    ],
)
def test_a_bad_value_is_refused_with_the_range(form, name, text, advice):
    form.editors[name].setText(text)
    with pytest.raises(Problem, match=advice):
        form.value()
