"""A recipe: feature sets, a classifier, and the settings of every step between them."""

from collections.abc import Mapping
from typing import Any, Self, TypeVar, get_args, get_origin

from pydantic import ValidationError, model_validator

from instruments.errors import Problem
from workbench.recipes.classifiers import CLASSIFIERS, Classifier
from workbench.recipes.feature_sets import FEATURE_SETS, FeatureSet, InputKind, PhotoFeatureSet
from workbench.recipes.settings import Settings
from workbench.recipes.steps import Abstention, ColourClasses, Photos, Preparation, Pretreatment

Part = TypeVar("Part", bound=Settings)
Changes = Mapping[str, Any]


class Recipe(Settings):
    """What to measure and how to learn from it.

    `settings` is flat: each part takes the names it knows. `choices` are alternative changes,
    among which the training data decide: the best or, with `favour_first`, the first that is as
    good as the best. A recipe without features is `auto`.
    """

    name: str
    features: tuple[str, ...] = ()
    classifier: str = ""
    settings: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies defaults)
    choices: tuple[dict[str, Any], ...] = ()
    favour_first: bool = False

    @model_validator(mode="after")
    def _known_parts(self) -> Self:
        if self.features or self.classifier:
            for feature_set in self.features or ("",):
                _look_up("feature set", feature_set, FEATURE_SETS)
            _look_up("classifier", self.classifier, CLASSIFIERS)
        for part in self.parts:
            self.part(part)
        return self

    @property
    def is_auto(self) -> bool:
        return not self.features

    @property
    def needs(self) -> set[InputKind]:
        return {FEATURE_SETS[name].needs for name in self.features}

    @property
    def parts(self) -> list[type[Settings]]:
        """The groups of settings that apply, in the order in which they act."""
        if self.is_auto:
            return [Abstention]
        sets = [FEATURE_SETS[name] for name in self.features]
        return [
            *([Photos] if any(issubclass(kind, PhotoFeatureSet) for kind in sets) else []),
            *sets,
            *([Pretreatment] if InputKind.SPECTRUM in self.needs else []),
            ColourClasses if self.grades_readings else Preparation,
            CLASSIFIERS[self.classifier],
            Abstention,
        ]

    @property
    def grades_readings(self) -> bool:
        """Whether it learns from each reading of a sample, as the tobacco method does."""
        return self.features == ("colour",)

    @property
    def feature_sets(self) -> list[FeatureSet]:
        """In the order of their table, whatever the order in which they were named."""
        return [self.part(kind) for name, kind in FEATURE_SETS.items() if name in self.features]

    @property
    def classifier_settings(self) -> Classifier:
        return self.part(CLASSIFIERS[self.classifier])

    @property
    def tuned(self) -> set[str]:
        """The names of the settings that the training data decide."""
        return {name for choice in self.choices for name in choice}

    def part(self, kind: type[Part]) -> Part:
        """Give one group of settings, with its defaults filled in."""
        known = {name: value for name, value in self.settings.items() if name in kind.model_fields}
        try:
            return kind(**known)
        except ValidationError as error:
            fault = error.errors()[0]
            name = str(fault["loc"][0])
            reason = fault["msg"].removeprefix("Value error, ").replace("Input", "it")
            raise Problem(f"The setting {name} cannot be {known[name]}: {reason}.") from error

    def changed(self, changes: Changes) -> Self:
        """Apply settings, `features` and `classifier` among them. What is set is not tuned."""
        features = changes.get("features", self.features)
        recipe = type(self)(
            name=self.name,
            features=tuple(dict.fromkeys(features)),
            classifier=changes.get("classifier", self.classifier),
            settings=self.settings | _without(changes, "features", "classifier"),
            favour_first=self.favour_first,
        )
        left = [_without(choice, *changes) for choice in self.choices]
        if "classifier" in changes:
            # The other classifiers' own settings would mean nothing, or something else.
            theirs = {name for kind in CLASSIFIERS.values() for name in kind.model_fields}
            left = [
                rest if choice.get("classifier") == recipe.classifier else _without(rest, *theirs)
                for choice, rest in zip(self.choices, left, strict=True)
            ]
        if "features" in changes:
            known = {"classifier", *(name for part in recipe.parts for name in part.model_fields)}
            left = [_without(choice, *(set(choice) - known)) for choice in left]
        choices = tuple(choice for at, choice in enumerate(left) if choice not in left[:at])
        recipe = recipe.model_copy(update={"choices": choices if any(choices) else ()})
        recipe._refuse_unknown(changes)
        return recipe

    def typed(self, assignments: Changes) -> Self:
        """Apply settings as someone typed them: lists with commas, `none` for an empty value."""
        spelled = {
            name.lower().replace("-", "_"): _as_text(value) for name, value in assignments.items()
        }
        frame: dict[str, Any] = {}
        if "features" in spelled:
            frame["features"] = [name.strip() for name in spelled.pop("features").split(",")]
        if "classifier" in spelled:
            frame["classifier"] = spelled.pop("classifier")
        if frame and self.is_auto:
            raise Problem(
                "auto chooses its own features and classifier. Start from another recipe."
            )
        if "accepted_error" in spelled:
            # The frontier rule would ignore it.
            spelled.setdefault("rule", "calibrated")
        recipe = self.changed(frame)
        fields = {name.lower(): (name, kind) for name, kind in recipe._annotations().items()}
        changes = {}
        for spelling, text in spelled.items():
            name, annotation = fields.get(spelling, (spelling, str))
            changes[name] = _from_text(text, annotation)
        return recipe.changed(changes)

    def candidates(self) -> list[Self]:
        """Give the recipes with nothing left to tune, one for each choice."""
        best_recipe = self.model_copy(update={"choices": ()})
        return [best_recipe.changed(choice) for choice in self.choices] or [self]

    def _annotations(self) -> dict[str, Any]:
        return {
            name: field.annotation
            for candidate in self.candidates()
            for part in candidate.parts
            for name, field in part.model_fields.items()
        }

    def _refuse_unknown(self, changes: Changes) -> None:
        known = ["features", "classifier", *self._annotations()]
        for name in changes:
            if name not in known:
                raise Problem(f"{self.name} has no setting {name}. It has {', '.join(known)}.")


def describe(changes: Changes) -> str:
    """Write settings as they would be typed."""
    return ", ".join(f"{name}={_as_text(value)}" for name, value in changes.items())


def _as_text(value: object) -> str:
    if isinstance(value, tuple | list):
        return ",".join(map(_as_text, value))
    return f"{value:.12g}" if isinstance(value, float) else "none" if value is None else str(value)


def _from_text(text: str, annotation: Any) -> object:
    """Do what pydantic leaves undone: lists, empty values, and choices that are not text."""
    options = get_args(annotation)
    if get_origin(annotation) is tuple:
        return [_from_text(item, options[0]) for item in text.split(",")]
    text = text.strip()
    if type(None) in options and text.lower() in {"", "none"}:
        return None
    return next((option for option in options if str(option).lower() == text.lower()), text)


def _without(changes: Changes, *names: str) -> dict[str, Any]:
    return {name: value for name, value in changes.items() if name not in names}


def _look_up(what: str, name: str, table: Mapping[str, object]) -> None:
    if name not in table:
        raise Problem(f"There is no {what} '{name}'. Choose from {', '.join(table)}.")
