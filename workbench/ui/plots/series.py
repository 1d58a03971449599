"""The grouping of samples into series, each drawn in one style."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# With more keys than this, a legend would leave no room for the data.
MOST_NAMED_SERIES = 24


def series_of(keys: Sequence[str], order: Sequence[str] = ()) -> dict[str, NDArray[np.intp]]:
    """Give the rows of each key: those of `order` first, then the rest sorted, the empty last."""
    rest = sorted({str(key) for key in keys} - set(order), key=lambda key: (not key, key))
    rows: dict[str, list[int]] = {key: [] for key in (*order, *rest)}
    for row, key in enumerate(keys):
        rows[str(key)].append(row)
    return {key: np.array(places, np.intp) for key, places in rows.items()}
