import numpy as np
import pytest
from scipy.stats import entropy
from skimage.feature import graycomatrix, graycoprops

from tests.workbench.features.pictures import texture
from tests.workbench.features.references import ANGLES
from workbench.features.grey import to_grey
from workbench.features.haralick import haralick_features


def test_the_fourteen_follow_haralicks_definitions():
    grey = to_grey(texture())
    matrix = graycomatrix(grey // 32, [1], ANGLES, 8, symmetric=True, normed=True)
    matrix = matrix.mean(axis=3, keepdims=True)
    p = matrix[:, :, 0, 0]
    i, j = np.indices(p.shape)
    px = p.sum(axis=1)
    hx, hxy = entropy(px), entropy(p.ravel())
    hxy1, hxy2 = -(p * np.log(np.outer(px, px))).sum(), entropy(np.outer(px, px).ravel())
    q = np.einsum("ik,jk,i,k->ij", p, p, 1 / px, 1 / px)
    expected = {
        name: graycoprops(matrix, name).item()
        for name in ("contrast", "correlation", "variance", "homogeneity")
    } | {
        "energy": graycoprops(matrix, "ASM").item(),
        "entropy": hxy / np.log(2),
        "sum_average": (p * (i + j)).sum(),
        "sum_variance": np.cov((i + j).ravel(), aweights=p.ravel(), ddof=0),
        "sum_entropy": entropy([p[i + j == k].sum() for k in range(15)], base=2),
        "difference_variance": np.cov(abs(i - j).ravel(), aweights=p.ravel(), ddof=0),
        "difference_entropy": entropy([p[abs(i - j) == k].sum() for k in range(8)], base=2),
        "information_correlation_1": (hxy - hxy1) / hx,
        "information_correlation_2": np.sqrt(1 - np.exp(-2 * (hxy2 - hxy))),
        "maximal_correlation": np.sqrt(np.sort(np.linalg.eigvals(q).real)[-2]),
    }
    assert haralick_features(grey, None, [8]) == pytest.approx(
        {f"haralick_8_{name}": float(value) for name, value in expected.items()}
    )
