"""The held-out verdicts that a model carries, so that its threshold can be set again."""

from dataclasses import dataclass

import numpy as np

from workbench.estimators.class_operations import FRONTIER
from workbench.recipes.steps import Abstention
from workbench.validation.thresholds import NOTHING_GRADED, HeldOutVerdicts, Workload


@dataclass(frozen=True, eq=False)
class HeldOut:
    own: HeldOutVerdicts
    """Of the model's own settings. They were picked by these answers, which flatter them."""
    nested: HeldOutVerdicts
    """Of whichever recipe and settings each training part picked."""
    second: HeldOutVerdicts | None = None
    """On a second dataset or a whole new harvest. They give the workload."""
    new: HeldOutVerdicts | None = None
    """On the labelled samples of a new harvest, whose errors the many old ones could hide."""
    unknown: HeldOutVerdicts | None = None
    """On each class, by a model of the others. `truth` is its position among the classes."""

    def threshold(self, abstention: Abstention, weakness: str) -> float:
        """Return the probability above which a sample is graded. A weak model grades nothing."""
        if weakness:
            return NOTHING_GRADED
        both, least = (self.own, self.nested), FRONTIER
        if abstention.protect_classes:
            least = max(each.protecting_threshold() for each in both)
        if abstention.rule == "frontier":
            return least
        accepted = abstention.accepted_error
        threshold = max(each.threshold(accepted, least) for each in both)
        if self.new and self.new.exceed(accepted, threshold):
            return self.new.threshold(accepted, threshold)
        return threshold

    def workload(self, threshold: float) -> Workload:
        return (self.second or self.nested).workload(threshold)

    def held_back(self, threshold: float) -> list[float]:
        """Return the share of each class that is not graded when it is unknown to the model."""
        if self.unknown is None:
            return []
        truth = self.unknown.truth
        return (np.bincount(truth, ~self.unknown.graded(threshold)) / np.bincount(truth)).tolist()
