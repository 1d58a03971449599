"""Schemes: how a product's factors become a verdict."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter

from workbench.grading.factors import Factor
from workbench.verdicts import Verdict

CLASS = "class"


class Scheme(BaseModel):
    """Plain data, stored with each verdict. It sees factors, and never a reading or a model."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @property
    @abstractmethod
    def predictors(self) -> Mapping[str, str]:
        """The SHA-256 of the model that predicts each factor, by the factor's name."""

    @abstractmethod
    def decide(self, factors: Sequence[Factor]) -> Verdict:
        """Return the verdict on a sample with these factors."""


class ClassifierScheme(Scheme):
    """The simplest scheme: the grade is one model's class, with that model's doubt."""

    kind: Literal["classifier"] = "classifier"
    model: str

    @property
    def predictors(self) -> Mapping[str, str]:
        return {CLASS: self.model}

    def decide(self, factors: Sequence[Factor]) -> Verdict:
        [prediction] = [each.prediction for each in factors if each.model == self.model]
        assert prediction
        return prediction


# Every kind of scheme, as a union. `kind` tells them apart, and never changes.
_SCHEMES: TypeAdapter[Scheme] = TypeAdapter(ClassifierScheme)


def read_scheme(definition: str) -> Scheme:
    """Return the scheme whose `model_dump_json` this is."""
    return _SCHEMES.validate_json(definition)
