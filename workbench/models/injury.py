"""The model that finds injury on a leaf, and what it says about itself."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

import numpy as np
from pydantic import BaseModel, ConfigDict, NonNegativeFloat

from instruments.readings import Floats
from workbench.estimators.runtime import RuntimeClassifier
from workbench.features.objects.injury import TISSUE_NAMES, appearance
from workbench.features.objects.rasters import Field
from workbench.features.objects.surface import Surface
from workbench.models.novelty import NeighbourNovelty

RECIPE = "injury"
INJURY_FORMAT = "leafbench-injury-model"
UNFAMILIAR = "This leaf's colour is unlike any that injury was taught on. Judge its injury by hand."

# In CIELAB units: about what separates neighbouring colour grades.
_LEAST_SPREAD = 8.0


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class InjuryScores(_Record):
    """How the classifier did on leaves that it had not seen. Errors are in percentage points.

    Only a full mask tells a leaf's true injury, so strokes alone give no `mean_error` or `bias`,
    and their `error_factor` is an estimate.
    """

    recall: dict[str, float]
    """The share of each tissue's labelled pixels that were labelled alike."""
    mean_error: NonNegativeFloat | None = None
    bias: float | None = None
    error_factor: NonNegativeFloat | None = None
    """The 95 % error, in percentage points, is this times `sqrt(1 + injury_percent)`."""

    def margin(self, share_percent: float) -> float | None:
        """Return the error of a measured share, in points, or None if it is not known."""
        factor = self.error_factor
        return None if factor is None else factor * float(np.sqrt(share_percent + 1))


class InjuryCard(_Record):
    """What an injury model learned from, and its scores, if it has been validated."""

    dataset: str
    leaves: int
    tissues: tuple[str, ...]
    simulated: bool
    created: datetime
    release: str
    validation: str = ""
    scores: InjuryScores | None = None


@dataclass(frozen=True, eq=False)
class InjuryModel:
    """A pixel classifier to hand to `measure_leaf`."""

    card: InjuryCard
    classifier: RuntimeClassifier
    appearances: Floats
    """The `appearance` of each training leaf."""
    probe: Surface
    """A swatch of one leaf's colours. It must give the same answers at each loading."""

    def probabilities(self, features: Field) -> Floats:
        """Turn `pixel_features` into the probabilities (n, 3) of sound, injured and waste."""
        chances = np.zeros((len(features), len(TISSUE_NAMES)))
        columns = [TISSUE_NAMES.index(name) for name in self.classifier.classes]
        chances[:, columns] = np.exp(self.classifier.scores(features))
        return chances

    def error_percent(self, share_percent: float) -> float | None:
        """Return the error of a measured share, in points, or None if it is not known."""
        return self.card.scores.margin(share_percent) if self.card.scores else None

    def is_familiar(self, surface: Surface) -> bool:
        """Whether the leaf looks like one of those that the model learned from."""
        return bool(self._novelty.novelty_scores(appearance(surface)[None])[0] <= 1)

    def without_photo(self) -> "InjuryModel":
        """Return a copy whose probe has the leaf's colours in a shuffled strip, and no picture."""
        colours = np.random.default_rng(0).permutation(self.probe.rgb[self.probe.mask > 0])
        rgb = np.resize(colours, (24, 48, 3))
        return replace(self, probe=Surface.of_picture(rgb, np.pad(np.ones((22, 46), np.uint8), 1)))

    @cached_property
    def _novelty(self) -> NeighbourNovelty:
        known = self.appearances
        if len(known) == 1:
            return NeighbourNovelty(known, np.full(known.shape[1], _LEAST_SPREAD), 1)
        return NeighbourNovelty.fit(known, np.arange(len(known)), _LEAST_SPREAD)
