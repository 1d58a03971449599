import pytest

from instruments.files.tables import Notation
from workbench.bench.collect.properties import PropertyReader
from workbench.samples import Property


def read(cell, heading="Oil"):
    return PropertyReader({"oil": heading}, [{"oil": cell}], Notation()).read({"oil": cell})["Oil"]


@pytest.mark.parametrize("unit", ["mg/g", "g/100g", "g/100 g", "mg / kg", "mmol/L", "ppm", "°Bx"])
@pytest.mark.parametrize("number", ["3.5 ", "3,5", "3.5\N{NO-BREAK SPACE}"])
def test_a_number_may_have_its_unit_in_the_cell(number, unit):
    assert read(number + unit) == Property(3.5, unit)


def test_a_cells_unit_is_not_taken_for_the_headings():
    assert read("35 mg/g", "Oil (%)") == Property(35, "mg/g")


@pytest.mark.parametrize("cell", ["<0.1 mg/g", "3-4 ppm", "3L", "5g", "12A/3", "1/2/2026", "B2 mm"])
def test_limits_codes_and_dates_stay_text(cell):
    assert read(cell) == Property(cell)
