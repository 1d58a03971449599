"""A calibration's card: the same facts for the screen and for paper."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QObject

from workbench.models.numeric_card import TargetCard
from workbench.models.numeric_model import NumericModel
from workbench.project.models import StoredModel
from workbench.ui.formats import fine_percent, moment, now, number
from workbench.ui.reports import charts
from workbench.ui.reports.model_card import InputWords
from workbench.ui.reports.paper import Facts, Paper
from workbench.ui.reports.setting_words import part_text
from workbench.ui.theme import LIGHT
from workbench.validation.regression_metrics import RegressionScores
from workbench.verdicts import decimal_places

_Facts = Iterator[tuple[str, str]]
_MOST_LISTED = 20


def amount(target: TargetCard, value: float, with_unit: bool = True) -> str:
    """Write a value of a target to a digit more than its error supports."""
    text = number(value, decimal_places(target.cross_validation.rmse) + 1)
    return f"{text} {target.unit}".strip() if with_unit else text


def figure_text(target: TargetCard, scores: RegressionScores, name: str) -> tuple[str, str]:
    """Return one of the scores, and its 95 % interval. Either may be empty."""
    value, ends = getattr(scores, name), scores.intervals.get(name, ())
    if value is None:
        return "", ""
    if name in ("rmse", "bias", "sep"):
        return amount(target, value), " to ".join(amount(target, end, False) for end in ends)
    decimals = 1 if name == "rpd" else 3
    return number(value, decimals), " to ".join(number(end, decimals) for end in ends)


class NumericModelCard(QObject):
    """Make it on the GUI thread; `write` may run on any."""

    def __init__(self, stored: StoredModel, model: NumericModel) -> None:
        super().__init__()
        self.stored, self.model = stored, model

    def target_facts(self, target: TargetCard) -> Facts:
        return [*self._scores(target), *self._use(target), *self._regressions(target)]

    def sections(self) -> dict[str, Facts]:
        """What holds for all the targets."""
        return {
            self.tr("Expected input"): list(InputWords().facts(self.model.card.expects)),
            self.tr("Recipe"): list(self._recipe()),
            self.tr("Training"): list(self._training()),
        }

    def write(self, path: Path, state: str) -> None:
        stored, card = self.stored, self.model.card
        paper = Paper(
            self.tr("Model card: {name}").format(name=stored.name),
            mark=self.tr("Simulated") if card.simulated else "",
            footer=self.tr("Printed {time}").format(time=now()),
            folio=self.tr("Page {page} of {pages}"),
        )
        paper.title(stored.name, f"{stored.product} · {state}")
        for at, target in enumerate(card.targets):
            paper.heading(target.heading)
            paper.caption(self.tr("Held-out predictions against the reference values."))
            _, reference, predicted = self.model.held_out_of(at)
            points = list(zip(reference.tolist(), predicted.tolist(), strict=True))
            marks = charts.Marks(self.tr("A sample, held out"), points, LIGHT.accent)
            titles = self.tr("Reference {0}").format(target.heading), self.tr("Predicted")
            charts.agreement(paper, marks, *titles)
            paper.facts(self.target_facts(target))
        for title, facts in self.sections().items():
            paper.heading(title)
            paper.facts(facts)
        paper.save(path)

    def _scores(self, target: TargetCard) -> _Facts:
        if target.weakness:
            never = self.tr("It is never given as a number. {0}")
            yield self.tr("Warning"), never.format(target.weakness)
        others = {"bias": self.tr("Bias"), "sep": "SEP", "slope": self.tr("Slope"), "r2": "R²"}
        figures = [
            ("RMSECV", target.cross_validation, "rmse"),
            *([("RMSEP", target.test, "rmse")] if target.test else []),
            *((title, target.scores, name) for name, title in others.items()),
            ("RPD", target.scores, "rpd"),
        ]
        for title, scores, name in figures:
            value, ends = figure_text(target, scores, name)
            if value:
                interval = self.tr("{0} (95 % interval: {1})").format(value, ends)
                yield title, interval if ends else value
        card = self.model.card
        basis = self.tr("tested on {0}").format(card.tested_on) if target.test else card.validation
        yield (
            self.tr("Obtained by"),
            self.tr("{0}; {1} samples").format(basis, target.scores.samples),
        )

    def _use(self, target: TargetCard) -> _Facts:
        span = self.tr("{0:g} to {1:g} {2}").format(*target.range, target.unit)
        yield self.tr("Calibrated range"), span.strip()
        if not target.weakness:
            held = self.tr("It held {0} of these samples.").format(
                fine_percent(target.scores.coverage)
            )
            margin = amount(target, target.margin)
            yield self.tr("95 % interval"), f"± {margin}. {target.disproof or held}"
        if (correction := target.correction).basis:
            words = self.tr("slope {0:.4g}, offset {1:.4g} ({2}). The scores are from before it.")
            yield (
                self.tr("Correction"),
                words.format(correction.slope, correction.offset, correction.basis),
            )
        if target.doubtful:
            yield self.tr("Doubtful values"), _listed([each.name for each in target.doubtful])

    def _regressions(self, target: TargetCard) -> _Facts:
        for each in target.members:
            share = self.tr("{0} of the model").format(fine_percent(each.weight))
            yield (
                share if len(target.members) > 1 else self.tr("Regression"),
                self.tr("{0}; {1} components").format(each.title, each.components),
            )

    def _recipe(self) -> _Facts:
        recipe = self.model.card.recipe
        yield self.tr("Name"), recipe.name
        for part in recipe.parts:
            yield part.title, part_text(recipe.part(part)) or self.tr("No settings")

    def _training(self) -> _Facts:
        card = self.model.card
        yield self.tr("Data"), self.tr("{0}, {1} samples").format(card.dataset, card.samples)
        for title, put_back in (
            (self.tr("Outliers kept out"), False),
            (self.tr("Outliers put back"), True),
        ):
            if names := [each.name for each in card.outliers if each.put_back == put_back]:
                yield title, _listed(names)
        yield from ((self.tr("Note"), note) for note in card.notes)
        yield self.tr("Version"), str(card.version)
        yield self.tr("Made"), f"{moment(card.created)}, Leafbench {card.release}"
        yield self.tr("File (SHA-256)"), self.stored.hash[:12]


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return ", ".join(names[:_MOST_LISTED]) + more
