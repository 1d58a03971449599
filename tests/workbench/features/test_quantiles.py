import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from workbench.features.quantiles import median, quantiles


@given(arrays(np.uint8, array_shapes(max_side=9)), st.floats(0, 1))
def test_quantiles_equal_numpys_and_leave_the_values_alone(values, share):
    before = values.copy()
    assert quantiles(values, 0, share, 1) == pytest.approx(np.quantile(values, [0, share, 1]))
    assert median(values) == np.median(values)
    np.testing.assert_array_equal(values, before)
