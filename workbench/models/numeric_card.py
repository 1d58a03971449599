"""What a model of numbers says about itself."""

from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field

from instruments.errors import Problem
from workbench.recipes.input_spec import InputSpec
from workbench.recipes.regression import RegressionRecipe
from workbench.validation.regression_metrics import RegressionScores
from workbench.validation.splits import ValidationSettings


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Regressor(_Record):
    """A regression that was tried. `curve` is its RMSECV with one component, two, and so on.

    `weight` is its share of the saved model, and 0 if it has no part in it.
    """

    title: str
    components: int
    weight: float
    curve: tuple[float, ...]

    @property
    def rmse(self) -> float:
        return self.curve[self.components - 1]


class DoubtfulValue(_Record):
    """A laboratory value far from its held-out prediction. It was fitted like any other."""

    name: str
    reference: float
    predicted: float


class Outlier(_Record):
    """A gross spectral outlier. `distance` is a multiple of the limit."""

    id: str
    name: str
    distance: float
    put_back: bool


class Correction(_Record):
    """The reported value is `offset + slope * fitted`. `basis` says what that rests on."""

    slope: float = Field(1.0, gt=0)
    offset: float = 0.0
    basis: str = ""
    digests: tuple[str, ...] = ()
    """Of the readings that it was fitted to."""


class TargetCard(_Record):
    """One predicted property. `range` is that of its reference values.

    `margin` is half the width of its 95 % prediction interval. `test` scores the finished model on
    a second dataset. `regressors` are all that were tried, those of the model first.
    """

    name: str
    unit: str
    range: tuple[float, float]
    margin: float = Field(ge=0)
    cross_validation: RegressionScores
    test: RegressionScores | None = None
    weakness: str = ""
    """Why it is not shown to beat its mean, if it is not. It is then never given as a number."""
    disproof: str = ""
    """How a second dataset showed the cross-validated interval to be too narrow, if it did."""
    regressors: tuple[Regressor, ...] = Field(min_length=1)
    doubtful: tuple[DoubtfulValue, ...] = ()
    correction: Correction = Correction()

    @property
    def scores(self) -> RegressionScores:
        return self.test or self.cross_validation

    @property
    def members(self) -> list[Regressor]:
        return [each for each in self.regressors if each.weight]

    @property
    def heading(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name


class NumericCard(_Record):
    """A model's recipe, input and targets. Each update or correction raises `version`."""

    recipe: RegressionRecipe
    expects: InputSpec
    targets: tuple[TargetCard, ...] = Field(min_length=1)
    dataset: str
    samples: int
    simulated: bool
    created: datetime
    release: str
    version: int = 1
    validation: str
    plan: ValidationSettings | None = None
    """The validation that was asked for. An update has none."""
    tested_on: str = ""
    outliers: tuple[Outlier, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def best_recipe(self) -> RegressionRecipe:
        """The recipe that extracts the features. Each target has made its own other choices."""
        return self.recipe

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.targets]

    def position(self, name: str) -> int:
        """Find a target by its name or heading, in any letter case."""
        for at, target in enumerate(self.targets):
            if name.casefold() in (target.name.casefold(), target.heading.casefold()):
                return at
        raise Problem(f"The model predicts {', '.join(self.names)}, and not {name}.")
