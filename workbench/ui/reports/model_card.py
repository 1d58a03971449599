"""A model's card: the same facts for the screen and for paper."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QObject

from instruments.readings import Channel
from workbench.models.card import Card
from workbench.models.model import Model
from workbench.project.models import StoredModel
from workbench.recipes.input_spec import InputSpec
from workbench.recipes.steps import Abstention
from workbench.ui.formats import fine_percent, moment, now, number, percent
from workbench.ui.reports import charts
from workbench.ui.reports.paper import Facts, Paper
from workbench.ui.reports.setting_words import choice_text, part_text
from workbench.validation.metrics import Scores

_Facts = Iterator[tuple[str, str]]


class ModelCard(QObject):
    """Make it on the GUI thread; `write` may run on any."""

    def __init__(self, stored: StoredModel, model: Model) -> None:
        super().__init__()
        self.stored, self.model = stored, model

    def sections(self) -> dict[str, Facts]:
        card = self.model.card
        sections: dict[str, Facts] = {
            self.tr("Scores"): list(self._scores(card)),
            self.tr("At the bench"): list(self._workload()),
            self.tr("Expected input"): list(InputWords().facts(card.expects)),
            self.tr("Recipe"): list(self._recipe(card)),
            self.tr("Training"): list(self._training(card)),
        }
        return {title: facts for title, facts in sections.items() if facts}

    def interval(self, scores: Scores) -> str:
        low, high = (fine_percent(end) for end in scores.interval)
        return self.tr("95 % interval: {low} to {high}").format(low=low, high=high)

    def write(self, path: Path, state: str) -> None:
        stored, card = self.stored, self.model.card
        paper = Paper(
            self.tr("Model card: {name}").format(name=stored.name),
            mark=self.tr("Simulated") if card.simulated else "",
            footer=self.tr("Printed {time}").format(time=now()),
            folio=self.tr("Page {page} of {pages}"),
        )
        paper.title(stored.name, f"{stored.product} · {state}")
        person = self.tr("{share} of samples need a person.")
        remarks = [
            self.interval(card.scores),
            person.format(share=percent(self.model.workload.needs_a_person)),
        ]
        recall = fine_percent(card.scores.value)
        remarks += [warning] if (warning := self.model.warning) else []
        paper.highlight(self._metric(card), recall, remarks, warn=bool(warning))
        for title, facts in self.sections().items():
            paper.heading(title)
            paper.facts([(name, text.replace("\n", "; ")) for name, text in facts])
        paper.heading(self.tr("Confusion matrix"))
        legend = self.tr(
            "Held-out answers of this recipe and these settings, over all repeats. "
            "A row is a true class, with its recall at the end. "
            "A column is the class, by its number, that the model gave."
        )
        scores, scale = card.saved_scores, card.scored_scale if len(card.scale) > 2 else ()
        if scale:
            distances = scores.distances(scale)
            misses = self.tr("One grade off (amber): {near}. Further (framed): {far}.").format(
                near=scores.counts[distances == 1].sum(), far=scores.counts[distances > 1].sum()
            )
            legend = f"{legend} {misses}"
        paper.caption(legend)
        charts.confusion(paper, scores.classes, scores.confusion, scale)
        paper.save(path)

    def _metric(self, card: Card) -> str:
        only_own = card.scored_on_own_class
        return self.tr("Recognised") if only_own else self.tr("Macro recall")

    def _scores(self, card: Card) -> _Facts:
        scores = card.scores
        yield (
            self._metric(card),
            f"{fine_percent(scores.value)} ({self.interval(scores)})",
        )
        yield self.tr("Accuracy"), fine_percent(scores.accuracy)
        if card.within_one_grade is not None:
            yield self.tr("Within one grade"), fine_percent(card.within_one_grade)
        if card.weighted_kappa is not None:
            yield self.tr("Weighted kappa"), number(card.weighted_kappa)
        yield self.tr("Obtained by"), card.validation
        if card.own_scores:
            own = self.tr("{recall} macro recall, as in the confusion matrix; it can flatter")
            yield (
                self.tr("These settings alone"),
                own.format(recall=fine_percent(card.own_scores.value)),
            )
        if card.random_scores:
            flattering = self.tr("{recall} macro recall, which can flatter")
            recall = fine_percent(card.random_scores.value)
            yield self.tr("Ignoring groups"), flattering.format(recall=recall)
        yield from ((self.tr("Note"), note) for note in card.notes)

    def _workload(self) -> _Facts:
        load = self.model.workload
        shares = self.tr("{all} (borderline {borderline}, unfamiliar {unfamiliar})").format(
            all=fine_percent(load.needs_a_person),
            borderline=fine_percent(load.borderline),
            unfamiliar=fine_percent(load.unfamiliar),
        )
        yield self.tr("Need a person"), shares
        if self.model.card.is_identity:
            yield self.tr("Grades up to"), self.tr("a distance of 1, set by held-out groups")
            return
        if not load.graded:
            return
        yield self.tr("Wrong among the rest"), fine_percent(load.wrong_among_graded)
        if (abstention := self.model.card.best_recipe.part(Abstention)).rule != "frontier":
            yield self.tr("Accepted error"), fine_percent(abstention.accepted_error)
        if unknown := self.model.held_back:
            held_back = self.tr("{mean} held back on average. Each class, when left out: {each}")
            each = ", ".join(f"{name} {percent(share)}" for name, share in unknown.items())
            mean = percent(sum(unknown.values()) / len(unknown))
            yield self.tr("An unknown class"), held_back.format(mean=mean, each=each)
        yield (
            self.tr("Grades above"),
            self.tr("{share} probability").format(share=fine_percent(self.model.card.threshold)),
        )

    def _recipe(self, card: Card) -> _Facts:
        picked = self.tr("{name}, picked by auto") if card.picked_by_auto else "{name}"
        yield self.tr("Name"), picked.format(name=card.recipe.name)
        for part in card.best_recipe.parts:
            settings = part_text(card.best_recipe.part(part))
            yield part.title, settings or self.tr("No settings")
        if card.choice:
            yield self.tr("Chosen by the data"), choice_text(card.best_recipe, card.choice)

    def _training(self, card: Card) -> _Facts:
        data = self.tr("{dataset}, {count} samples")
        yield self.tr("Data"), data.format(dataset=card.dataset, count=card.samples)
        classes = self.tr("Classes, in order") if card.scale else self.tr("Classes")
        yield classes, ", ".join(card.classes)
        yield self.tr("Trained"), f"{moment(card.created)}, Leafbench {card.release}"
        yield self.tr("File (SHA-256)"), self.stored.hash[:12]


class InputWords(QObject):
    """Words the input that a model of any kind expects."""

    def facts(self, expects: InputSpec) -> _Facts:
        readings = {
            Channel.REFLECTANCE: self.tr("Visible reflectance"),
            Channel.NIR: self.tr("Infrared spectra"),
        }
        for channel, source in expects.channels.items():
            if channel in readings:
                yield readings[channel], ", ".join(source.instruments) or self.tr("any instrument")
            if source.serials:
                yield self.tr("Proved on serial numbers"), ", ".join(source.serials)
            if source.transfer:
                yield self.tr("Transferred with"), str(source.transfer)
            if source.specular:
                yield self.tr("Specular reflection"), source.specular
        if axis := expects.axis:
            span = self.tr("{count} points from {first:g} to {last:g}; unit {unit}; values {kind}")
            yield (
                self.tr("Spectrum"),
                span.format(
                    count=len(axis),
                    first=axis[0],
                    last=axis[-1],
                    unit=expects.x_unit,
                    kind=expects.y_kind,
                ),
            )
        if expects.illuminant:
            yield self.tr("Illuminant, observer"), f"{expects.illuminant}, {expects.observer}°"
        if expects.side_px:
            corrections = {
                True: self.tr("flat-field corrected"),
                False: self.tr("not corrected"),
                None: self.tr("corrected or not"),
            }
            yield self.tr("Photo"), f"{expects.side_px} px, {corrections[expects.corrected]}"
        if expects.framings:
            sizes = self.tr(" or ").join(map(str, expects.framings))
            yield (
                self.tr("Framing"),
                self.tr("{sizes} px, or that shape larger").format(sizes=sizes),
            )
        if expects.weights:
            yield self.tr("Pretrained weights"), expects.weights
