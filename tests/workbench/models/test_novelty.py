import numpy as np
from scipy.spatial.distance import cdist

from workbench.estimators.distances import distance_blocks
from workbench.models.harvest import representatives, scaled_to
from workbench.models.novelty import NeighbourNovelty
from workbench.validation.duplicates import number_near_points


def test_distances_in_blocks_equal_scipys():
    points = 1000 + np.random.default_rng(0).standard_normal((1600, 4))
    blocks = [block for _, block in distance_blocks(points, points)]
    assert len(blocks) > 1
    np.testing.assert_allclose(np.vstack(blocks), cdist(points, points), atol=1e-6)


def test_a_chain_of_near_copies_is_one_set():
    numbers = number_near_points(np.array([[0.0], [5.0], [0.18], [0.09], [9.0]]), 0.1)
    assert numbers.tolist() == [0, 1, 0, 0, 4]


def test_a_new_group_is_familiar_and_a_far_one_is_not():
    random = np.random.default_rng(0)
    groups = np.arange(220) // 10
    points = random.standard_normal((22, 6))[groups] + 0.05 * random.standard_normal((220, 6))
    novelty = NeighbourNovelty.fit(points[:200], groups[:200])
    assert (novelty.novelty_scores(points[200:]) <= 1).all()
    assert (novelty.novelty_scores(points[200:] + 4) > 1).all()


def test_one_representative_is_picked_from_each_cluster():
    cluster = np.repeat([0, 1, 2], [50, 30, 10])
    points = 10 * np.eye(3)[cluster] + np.random.default_rng(0).standard_normal((90, 3))
    assert sorted(cluster[representatives(points, 3)]) == [0, 1, 2]
    assert sorted(representatives(points[:4], 9)) == [0, 1, 2, 3]


def test_each_batch_takes_the_range_of_the_target():
    vectors, batches = np.array([[0.0], [1], [2], [50], [70]]), np.array(list("aaabb"))
    scaled = scaled_to(np.array([[10.0], [20]]), vectors, batches)
    assert scaled.ravel().tolist() == [10, 15, 20, 10, 20]
