import numpy as np
import pytest

from workbench.estimators.hotelling import contributions, hotelling


def test_contributions_add_up_to_the_distances_and_find_a_planted_fault():
    random = np.random.default_rng(0)
    X = random.normal(size=(60, 2)) @ random.normal(size=(2, 30)) + random.normal(0, 0.05, (60, 30))
    X[7, 12] += 2
    found, (t2, q) = hotelling(X), contributions(X, 7)
    assert (t2.sum(), q.sum()) == pytest.approx((found.t2[7], found.q[7]))
    assert (q.argmax(), found.multiples_of_limit.argmax()) == (12, 7)
