"""An injury model's card: the same facts for the screen and for paper."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QObject

from workbench.models.injury import InjuryCard, InjuryModel
from workbench.project.models import StoredModel
from workbench.ui.formats import fine_percent, moment, now, number
from workbench.ui.reports.paper import Facts, Paper


class InjuryModelCard(QObject):
    """Make it on the GUI thread; `write` may run on any."""

    def __init__(self, stored: StoredModel, model: InjuryModel) -> None:
        super().__init__()
        self.stored, self.model = stored, model

    def sections(self) -> dict[str, Facts]:
        card = self.model.card
        data = self.tr("{dataset}, {count} leaves").format(dataset=card.dataset, count=card.leaves)
        light = self.tr("One whole leaf, under the light that it was taught in")
        return {
            self.tr("Scores"): list(InjuryScoreWords().facts(card)),
            self.tr("Expected input"): [(self.tr("Photo"), light)],
            self.tr("Training"): [
                (self.tr("Data"), data),
                (self.tr("Trained"), f"{moment(card.created)}, Leafbench {card.release}"),
                (self.tr("File (SHA-256)"), self.stored.hash[:12]),
            ],
        }

    def write(self, path: Path, state: str) -> None:
        paper = Paper(
            self.tr("Model card: {name}").format(name=self.stored.name),
            mark=self.tr("Simulated") if self.model.card.simulated else "",
            footer=self.tr("Printed {time}").format(time=now()),
            folio=self.tr("Page {page} of {pages}"),
        )
        paper.title(self.stored.name, f"{self.stored.product} · {state}")
        for title, facts in self.sections().items():
            paper.heading(title)
            paper.facts(facts)
        paper.save(path)


class InjuryScoreWords(QObject):
    """An injury model's scores in words."""

    def facts(self, card: InjuryCard) -> Iterator[tuple[str, str]]:
        if (scores := card.scores) is None:
            yield self.tr("Warning"), self.tr("This model has not been validated.")
            return
        points = self.tr("{0} points")
        if scores.mean_error is not None and scores.bias is not None:
            yield self.tr("Mean error"), points.format(number(scores.mean_error, 1))
            yield self.tr("Bias"), points.format(number(scores.bias, 1))
        if (margin := scores.margin(10)) is not None:
            yield self.tr("At 10 % injury"), "± " + points.format(number(margin, 1))
        if scores.mean_error is None:
            advice = self.tr("Estimated from strokes. Full masks of a few leaves would measure it.")
            yield self.tr("Note"), advice
        names = {
            "sound": self.tr("Sound found"),
            "injured": self.tr("Injured found"),
            "waste": self.tr("Waste found"),
        }
        yield from ((names[name], fine_percent(share)) for name, share in scores.recall.items())
        yield self.tr("Obtained by"), card.validation
