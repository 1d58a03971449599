"""Schemes: how a product's factors become a verdict."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, ConfigDict

from workbench.grading.factors import Factor
from workbench.verdicts import Status, Verdict

CLASS = "class"
MEASURED = "Measured"
"""The grade of a sample whose product has numbers and no classes."""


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


class ModelsScheme(Scheme):
    """The scheme of a product with models of numbers and no table: its class, if it has one.

    `numbers` gives each number's model. Any model can refuse a sample or find it unfamiliar.
    """

    kind: Literal["models"] = "models"
    classifier: str = ""
    numbers: dict[str, str]

    @property
    def predictors(self) -> Mapping[str, str]:
        return ({CLASS: self.classifier} if self.classifier else {}) | self.numbers

    def decide(self, factors: Sequence[Factor]) -> Verdict:
        if refused := refusal(factors):
            return refused
        answers = {each.model: each.prediction for each in factors if each.prediction}
        verdict = answers.get(self.classifier, Verdict(Status.GRADED, MEASURED))
        doubts = [each for each in answers.values() if each.status is Status.UNFAMILIAR]
        if not self.classifier and all(each.cause for each in answers.values()):
            doubts += answers.values()
        if not doubts:
            return verdict
        return replace(
            verdict, status=doubts[0].status, cause=doubts[0].cause, detail=doubts[0].detail
        )


def refusal(factors: Sequence[Factor]) -> Verdict | None:
    """Return the verdict of the first model or measurement that refused its reading, if any did."""
    answers = filter(None, (each.prediction for each in factors))
    return next((each for each in answers if each.status is Status.REFUSED), None)
