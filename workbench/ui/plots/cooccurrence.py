"""The four grey-level co-occurrence matrices of an equalised picture."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyqtgraph as pg

from instruments.readings import Floats
from workbench.bench.camera.prepared_image import PreparedImage
from workbench.features.glcm import ANGLES_DEG, cooccurrence, properties
from workbench.features.histogram import equalise
from workbench.ui.formats import number
from workbench.ui.plots.image_view import ImageView
from workbench.ui.plots.tiles import TilesPlot

_SHADES = pg.ColorMap([0, 0.5, 1], ["#10262b", "#1b9aa3", "#fff6cf"]).getLookupTable(nPts=256)


class CooccurrencePlot(TilesPlot):
    """All four on one scale, from dark (no pairs) to light (the commonest pair)."""

    def __init__(self) -> None:
        super().__init__(smooth=False)
        self.title.setText(self.tr("Co-occurrence of 8 grey levels"))
        self.set_axes(
            self.tr("Rows: a pixel's level. Columns: its neighbour's. Lighter: more pairs."), ""
        )
        self._matrices = np.empty((0, 0, 0))

    def show_matrices(self, matrices: Floats) -> None:
        """Draw (levels, levels, angles) shares."""
        self._matrices = matrices.transpose(2, 0, 1)
        shades = (255 * self._matrices / (matrices.max() or 1)).astype(np.uint8)
        captions = [
            self.tr("{angle}° contrast {contrast}").format(angle=angle, contrast=number(contrast))
            for angle, contrast in zip(ANGLES_DEG, properties(matrices)[0], strict=True)
        ]
        self.show_tiles(_SHADES[shades], captions)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield self.tr("Angle (°)"), self.tr("Level"), self.tr("Neighbour"), self.tr("Share")
        for (angle, level, neighbour), share in np.ndenumerate(self._matrices):
            yield ANGLES_DEG[angle], level, neighbour, share


class CooccurrenceView(ImageView[Floats]):
    def __init__(self) -> None:
        super().__init__()
        self.plot = CooccurrencePlot()
        self.arrange(self.tr("Co-occurrence"), [self.plot])

    def measure(self, prepared: PreparedImage) -> Floats:
        return cooccurrence(equalise(prepared.grey, prepared.mask), prepared.mask)

    def draw(self, measured: Floats) -> None:
        self.plot.show_matrices(measured)
