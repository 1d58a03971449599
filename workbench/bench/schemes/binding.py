"""A product's scheme with the models that it needs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from instruments.errors import Problem
from instruments.readings import Channel
from workbench.bench.instrument_kinds import instruments_for
from workbench.bench.moisture import MOISTURE
from workbench.grading.assessment import Assessment, Predictor, assess, by_kind
from workbench.grading.factors import Source
from workbench.grading.limits import FactorSpec
from workbench.grading.photo_factors import INJURY_FACTORS
from workbench.grading.schemes import CLASS, ClassifierScheme, ModelsScheme, Scheme
from workbench.grading.table import TableScheme
from workbench.project.models import ModelKind, ModelState, StoredModel
from workbench.project.project import Project
from workbench.recipes.feature_sets import InputKind
from workbench.samples import Sample

if TYPE_CHECKING:
    from workbench.models.injury import InjuryModel
    from workbench.models.model import Model
    from workbench.models.model_file import AnyModel


@dataclass(frozen=True)
class BoundScheme:
    """A scheme that names the very models which give its factors, as verdicts store it.

    `stored` are those models. After `loaded`, `predictors` has them by their SHA-256.
    """

    scheme: Scheme
    stored: tuple[StoredModel, ...]
    predictors: Mapping[str, Predictor] = field(default_factory=dict, compare=False)

    @property
    def is_loaded(self) -> bool:
        return all(each.hash in self.predictors for each in self.stored)

    @property
    def table(self) -> TableScheme | None:
        return self.scheme if isinstance(self.scheme, TableScheme) else None

    @property
    def simulated(self) -> bool:
        return any(each.summary.get("simulated") for each in self.stored)

    @property
    def sample_models(self) -> list[AnyModel]:
        """The loaded models of classes and of numbers."""
        return list(by_kind(self.predictors).sample_models.values()) if self.predictors else []

    @property
    def injury(self) -> InjuryModel | None:
        return by_kind(self.predictors).injury if self.predictors else None

    @property
    def classifier(self) -> Model | None:
        """The loaded model whose class is the grade, where no table decides."""
        if self.table or not self.predictors:
            return None
        from workbench.models.model import Model

        return next((each for each in self.sample_models if isinstance(each, Model)), None)

    @property
    def roles(self) -> tuple[str, ...]:
        """The instruments that each sample goes through."""
        table = self.table
        measured = (
            {Channel.PHOTO: table.subject, Channel.REFLECTANCE: table.illuminant} if table else {}
        )
        channels = [channel for channel, used in measured.items() if used]
        return tuple(instruments_for(*self.sample_models, channels=channels))

    @property
    def needs(self) -> set[InputKind]:
        """The kinds of input that files are read as."""
        colour = {InputKind.REFLECTANCE} if self.table and self.table.illuminant else set()
        return colour.union(*(each.card.best_recipe.needs for each in self.sample_models))

    def model_on(self, channel: Channel) -> AnyModel | None:
        """Return the first model that takes a channel's readings."""
        return next(
            (each for each in self.sample_models if channel in each.card.expects.channels), None
        )

    def reusing(self, other: BoundScheme | None) -> Self:
        """Take over those models that another has loaded."""
        known = other.predictors if other else {}
        held = {each.hash: known[each.hash] for each in self.stored if each.hash in known}
        return replace(self, predictors=held)

    def loaded(self, project: Project) -> Self:
        """Open the models, which takes a while."""
        predictors = {
            each.hash: self.predictors.get(each.hash) or load_predictor(project, each)
            for each in self.stored
        }
        return replace(self, predictors=predictors)

    def check_illuminant(self, illuminant: str) -> None:
        for model in self.sample_models:
            model.card.expects.check_illuminant(illuminant)
        if self.table and self.table.illuminant not in ("", illuminant):
            raise Problem(
                f"The scheme grades under illuminant {self.table.illuminant}, "
                f"and this bench under {illuminant}."
            )

    def assess(self, sample: Sample) -> Assessment:
        return assess(sample, self.scheme, self.predictors)


def graded_products(project: Project) -> list[str]:
    """List the products that have an approved model or scheme."""
    return sorted({*project.models.products(), *project.schemes.products()})


def scheme_for(project: Project, product: str) -> BoundScheme | None:
    """Return the product's table if one is in force, or else what its approved models make."""
    models = current_models(project, product)
    if version := project.schemes.current(product):
        return bind(project, product, _with_all_numbers(version.scheme, models))
    classifier = models.pop(CLASS, None)
    numbers = {name: each for name, each in models.items() if each.targets}
    stored = _distinct([*filter(None, [classifier]), *numbers.values()])
    if numbers:
        keys = {name: each.hash for name, each in numbers.items()}
        return BoundScheme(
            ModelsScheme(classifier=classifier.hash if classifier else "", numbers=keys), stored
        )
    return BoundScheme(ClassifierScheme(model=classifier.hash), stored) if classifier else None


def bind(project: Project, product: str, table: TableScheme) -> BoundScheme:
    """Give each predicted factor its model. One that has no approved model will be missing."""
    current = {name.casefold(): each for name, each in current_models(project, product).items()}
    approved = {m.hash: m for m in project.models.all() if m.state is ModelState.APPROVED}

    def model_of(spec: FactorSpec) -> StoredModel | None:
        if not may_be_predicted(spec):
            return None
        is_tied = spec.source is Source.PREDICTED and spec.model
        return approved.get(spec.model) if is_tied else current.get(spec.name.casefold())

    models = [model_of(spec) for spec in table.factors]
    hashes = {spec.name: m.hash for spec, m in zip(table.factors, models, strict=True) if m}
    return BoundScheme(with_models(table, hashes), _distinct(list(filter(None, models))))


def may_be_predicted(spec: FactorSpec) -> bool:
    """Whether a factor takes a model. A predicted moisture stands in for one that is not typed."""
    is_moisture = spec.name.casefold() == MOISTURE and not spec.levels
    return spec.source is Source.PREDICTED or (spec.source is Source.ENTERED and is_moisture)


def with_models(table: TableScheme, hashes: Mapping[str, str]) -> TableScheme:
    """Return the table with these models, by their factors' names, and no others."""
    factors = (f.model_copy(update={"model": hashes.get(f.name, "")}) for f in table.factors)
    return table.model_copy(update={"factors": tuple(factors)})


def predicted_names(model: StoredModel) -> tuple[str, ...]:
    """Return the names of the factors that a model gives."""
    return INJURY_FACTORS if model.finds_injury else model.targets or (CLASS,)


def load_predictor(project: Project, model: StoredModel) -> Predictor:
    from workbench.models.injury_file import load_injury_model
    from workbench.models.model_file import load_any_model

    load = load_injury_model if model.finds_injury else load_any_model
    return load(project.models.path(model.id))


def current_models(project: Project, product: str) -> dict[str, StoredModel]:
    """Return, by each factor's name, the product's model that was approved last for it."""
    current: dict[str, StoredModel] = {}
    for model in (each for kind in ModelKind for each in project.models.approved(product, kind)):
        for name in predicted_names(model):
            if name.casefold() not in map(str.casefold, current):
                current[name] = model
    return current


def _with_all_numbers(table: TableScheme, current: Mapping[str, StoredModel]) -> TableScheme:
    """Add the numbers that no grade limits, since a specification or a report may want them."""
    named = {each.name.casefold() for each in table.factors}
    others = (
        FactorSpec(name=name, source=Source.PREDICTED)
        for name, model in current.items()
        if model.targets and name.casefold() not in named
    )
    return table.model_copy(update={"factors": (*table.factors, *others)})


def _distinct(models: Sequence[StoredModel]) -> tuple[StoredModel, ...]:
    return tuple({each.hash: each for each in models}.values())
