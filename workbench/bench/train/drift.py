"""How far a new harvest lies from a model's samples, before any has a label or a value."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from instruments.errors import FileProblem, Problem
from instruments.readings import Floats
from workbench.estimators.hotelling import Hotelling, hotelling
from workbench.estimators.pca import PrincipalComponents
from workbench.models.model_file import AnyModel
from workbench.progress import Progress, unwatched
from workbench.recipes.extraction import extract
from workbench.recipes.input_spec import InputSpec
from workbench.recipes.table import FeatureTable
from workbench.samples import Dataset, Sample

_PLOTTED_COMPONENTS = 10


@dataclass(frozen=True)
class BaseDrift(ABC):
    """New samples beside a model's training samples.

    `table`, `novelty_scores` (above 1 is unfamiliar), `new_scores` and `new_distances` follow
    `samples`. Scores and distances are in the principal components of the training samples.
    """

    model: AnyModel
    name: str
    samples: tuple[Sample, ...]
    table: FeatureTable
    expects: InputSpec
    left_out: tuple[FileProblem, ...]
    novelty_scores: Floats
    old_scores: Floats
    new_scores: Floats
    old_distances: Hotelling
    new_distances: Hotelling

    @classmethod
    def measure(cls, model: AnyModel, new: Dataset, progress: Progress = unwatched) -> Self:
        """Measure the samples of `new` that the model was not trained on."""
        known, recipe = set(model.table.ids.tolist()), model.card.best_recipe
        samples = [sample for sample in new.samples if sample.id not in known]
        if not samples:
            raise Problem(f"{new.name} has no sample that the model was not trained on.")
        # An update is also how a model comes to accept a second instrument, or another framing.
        expects = model.card.expects.widened_to(samples)
        extraction = extract(samples, [(recipe, expects)], progress)
        (table,) = extraction.tables
        old, fresh, novelty_scores = cls._compare(model, table)
        pca = PrincipalComponents(_PLOTTED_COMPONENTS).fit(old)
        return cls(
            model=model,
            name=new.name,
            samples=extraction.samples,
            table=table,
            expects=expects,
            left_out=extraction.left_out,
            novelty_scores=novelty_scores,
            old_scores=pca.transform(old),
            new_scores=pca.transform(fresh),
            old_distances=hotelling(old),
            new_distances=hotelling(old, fresh),
        )

    @property
    def unfamiliar_share(self) -> float:
        return float(np.mean(self.novelty_scores > 1))

    @staticmethod
    @abstractmethod
    def _compare(model: Any, table: FeatureTable) -> tuple[Floats, Floats, Floats]:
        """Return the variables to draw of the old and the new samples, and the novelty scores."""
