import pytest
from hypothesis import given
from hypothesis import strategies as st

from instruments.errors import Problem
from workbench.bench.grade.scanning import weight_kg, weight_text


@pytest.mark.parametrize(
    "typed", ["45.2", "45,2", " 45.20 KG", "45.2kg", "\uff14\uff15\uff0e\uff12"]
)
def test_a_weight_is_read_as_people_type_it(typed):
    assert weight_kg(typed) == 45.2


@pytest.mark.parametrize(
    "typed", ["0", "-3", "nan", "1e3", "4.5.2", "45 lb", "1,250", "4006381333931"]
)
def test_what_may_be_no_such_weight_is_refused(typed):
    with pytest.raises(Problem, match=typed):
        weight_kg(typed)


@given(st.integers(1, 10**8))
def test_a_shown_weight_reads_back_to_the_gram(grams):
    assert round(1000 * weight_kg(weight_text(grams / 1000))) == grams
