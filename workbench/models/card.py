"""What a model says about itself."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from workbench.recipes.input_spec import InputSpec
from workbench.recipes.recipe import Recipe
from workbench.validation.metrics import Scores
from workbench.validation.splits import ValidationSettings


class Card(BaseModel):
    """A model's recipe, input, scores and limits.

    `recipe` was asked for, or picked by `auto`; `best_recipe` is the same with its choices made.
    `classes` are in the order of `scale`, which is empty where they have no order.
    `random_scores` ignore the groups, and so flatter.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    recipe: Recipe
    best_recipe: Recipe
    picked_by_auto: bool
    expects: InputSpec
    classes: tuple[str, ...] = Field(min_length=1)
    scale: tuple[str, ...]
    dataset: str
    samples: int
    simulated: bool
    created: datetime
    release: str
    scores: Scores
    own_scores: Scores | None = None
    """Of `best_recipe` alone, where `scores` are of a procedure that sometimes picked otherwise."""
    validation: str
    plan: ValidationSettings | None = None
    """The validation that was asked for. An update has none, nor has a file of version 1."""
    tested_on: str = ""
    """What `scores` are of, unless they are cross-validated on the training samples."""
    random_scores: Scores | None = None
    notes: tuple[str, ...] = ()
    weakness: str = ""
    """Why the model is not shown to beat chance, if it is not. It then grades nothing."""
    temperature: float = Field(gt=0)
    threshold: float = Field(ge=0, le=1)
    """A sample is graded when its best class is more probable than this."""

    @property
    def is_identity(self) -> bool:
        """Whether the model has one class, and so only tells if a sample is like it."""
        return len(self.classes) == 1

    @property
    def scored_on_own_class(self) -> bool:
        """Whether the score is only the share of its own class that an identity model accepts."""
        return tuple(self.scores.recall) == self.classes and self.is_identity

    @property
    def saved_scores(self) -> Scores:
        """The held-out answers of the very recipe and settings that are saved."""
        return self.own_scores or self.scores

    @property
    def choice(self) -> dict[str, Any]:
        """The settings that the training data decided."""
        made = {"classifier": self.best_recipe.classifier, **self.best_recipe.settings}
        return {name: value for name, value in made.items() if name in self.recipe.tuned}

    @property
    def scored_scale(self) -> tuple[str, ...]:
        """`scale`, if it orders every class that was scored."""
        ordered = not self.is_identity and set(self.scores.classes) <= set(self.scale)
        return self.scale if ordered else ()

    @property
    def within_one_grade(self) -> float | None:
        return self.scores.within_one(self.scale) if self.scored_scale else None

    @property
    def weighted_kappa(self) -> float | None:
        return self.scores.weighted_kappa(self.scale) if self.scored_scale else None
