"""What the simulated camera sees and the simulated lamp lights."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from instruments.camera.simulated.canvas import WHITE_SHEET, surface
from instruments.camera.simulated.chart import lay_chart
from instruments.camera.simulated.on_mat import ScatteredRice, WholeLeaves, leaf_on_mat
from instruments.camera.simulated.products import PRODUCTS
from instruments.camera.simulated.whole_leaf import LeafSpec
from instruments.errors import Problem
from instruments.readings import Pixels

# A lamp wanders between samples. With none, a model would find the least change in the tray odd.
_LIGHT_DRIFT = 0.015


@dataclass(frozen=True, eq=False)
class Subject:
    """Something under the camera. `label` is its true class, if it has one.

    It is painted only when a camera looks, so placing one never holds up the window.
    """

    label: str
    paint: Callable[[], Pixels]
    light_drift: float


class Scene:
    """A lit bench on which one product is shown. Any thread may change it.

    `light` is 1 with the lamp at its usual brightness and 0 with it off. While `belt_interval_s`
    is set, a new sample of a random class arrives that often. With `chart_in_view`, a colour chart
    lies beside each new sample on a mat.
    """

    def __init__(self, product: str = "tea", seed: int = 0) -> None:
        self.product = product
        self.light = 1.0
        self.chart_in_view = False
        self.belt_interval_s: float | None = None
        self._rng = np.random.default_rng(seed)
        self._lock = threading.RLock()
        self.next_sample()

    @property
    def classes(self) -> tuple[str, ...]:
        """The product's classes, in the order of its scale."""
        return tuple(PRODUCTS[self.product].classes)

    def subject(self) -> Subject:
        """Give what is under the camera now."""
        with self._lock:
            if self.belt_interval_s and time.monotonic() - self._placed_s >= self.belt_interval_s:
                self.next_sample()
            return self._subject

    def next_sample(self, label: str | None = None) -> str:
        """Put a new sample of this class, or of a random one, under the camera. Give its class."""
        with self._lock:
            chosen = label or str(self._rng.choice(self.classes))
            if chosen not in self.classes:
                raise Problem(f"The simulated {self.product} comes as {', '.join(self.classes)}.")
            product, chart = PRODUCTS[self.product], self.chart_in_view
            if isinstance(product, WholeLeaves | ScatteredRice):
                self._place(chosen, partial(product.paint, chosen, chart=chart))
            else:
                self._place(chosen, partial(product.paint, chosen))
            return chosen

    def place_leaf(self, spec: LeafSpec, label: str = "") -> None:
        """Lay this very leaf on the mat."""
        chart = self.chart_in_view
        self._place(label, lambda _: leaf_on_mat(spec, chart=chart)[0])

    def place_picture(self, pixels: Pixels) -> None:
        """Show a picture of 1280 x 720 pixels, as it would look under perfect light."""
        self._place("", lambda _: pixels)

    def place_empty_tray(self) -> None:
        product = self.product
        self._place("", lambda _: _bare(product))

    def place_chart(self) -> None:
        """Lay a colour chart where the samples lie."""
        product = self.product
        self._place("", lambda _: lay_chart(_bare(product), (410, 200), 460))

    def place_white_sheet(self) -> None:
        self._place("", lambda _: surface(WHITE_SHEET))

    def cap_lens(self) -> None:
        """Keep all light out until something else is placed."""
        self._place("", lambda _: surface((0, 0, 0)))

    def _place(self, label: str, paint: Callable[[np.random.Generator], Pixels]) -> None:
        with self._lock:
            seed, drift = self._rng.integers(2**63), self._rng.lognormal(0, _LIGHT_DRIFT)
            self._subject = Subject(label, lambda: paint(np.random.default_rng(seed)), drift)
            self._placed_s = time.monotonic()


def _bare(name: str) -> Pixels:
    product = PRODUCTS[name]
    if isinstance(product, WholeLeaves | ScatteredRice):
        return product.rig.bare()
    return surface(product.tray)
