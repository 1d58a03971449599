"""Step 1: which samples to learn from."""

from collections import Counter
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QFormLayout, QStackedLayout, QWidget

from workbench.bench.collect.collecting import last_collected
from workbench.bench.scales import ordered_classes
from workbench.bench.train.numeric.references import numbers_of, numeric_properties
from workbench.bench.train.readiness import Readiness, labelled, readiness
from workbench.progress import Progress
from workbench.project.datasets import StoredDataset
from workbench.recipes.feature_sets import InputKind
from workbench.recipes.input_spec import kinds_in
from workbench.recipes.presets import preset
from workbench.samples import Dataset
from workbench.ui.jobs import NewestWorker
from workbench.ui.plots.bars import BarPlot
from workbench.ui.plots.distribution import DistributionPlot
from workbench.ui.train.numbers.targets import TargetChoice
from workbench.ui.train.wizard.step import Step
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.gallery import Gallery
from workbench.ui.widgets.layout import STRETCH, Card, column, row
from workbench.ui.widgets.notices import Banner, EmptyState
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context
from workbench.validation.splits import ValidationSettings

_MOST_LISTED = 6

_Properties = dict[str, tuple[str, int]]
_Loaded = tuple[StoredDataset, Dataset, set[InputKind], Readiness, _Properties]


class DataStep(Step):
    """`dataset` is the `stored` one once it has loaded, and `kinds` are its kinds of reading."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._loader = NewestWorker(context.jobs, self, self._show, self._fail)
        self.all_stored: list[StoredDataset] = []
        self.dataset: Dataset | None = None
        self.kinds: set[InputKind] = set()
        self._loaded: _Loaded | None = None
        self.predict = TargetChoice()
        self.predict.changed.connect(self._follow_choice)
        self.spread = DistributionPlot()
        self.spread.hide()
        self.choice = QComboBox()
        self.choice.setAccessibleName(self.tr("Dataset"))
        self.choice.currentIndexChanged.connect(self._load)
        self.banner = Banner(closable=False)
        self.balance = BarPlot(self.tr("Class balance"), self.tr("Samples"))
        self.gallery = Gallery(context.jobs, "")
        self.facts = {
            name: Label(wrap=True) for name in ("samples", "readings", "groups", "batches")
        }
        titles = self.tr("Samples"), self.tr("Readings"), self.tr("Groups"), self.tr("Batches")
        facts = QFormLayout(verticalSpacing=12, horizontalSpacing=16)
        facts.setContentsMargins(0, 8, 0, 0)
        for title, fact in zip(titles, self.facts.values(), strict=True):
            facts.addRow(Label(title, tone="muted"), fact)
        card = Card(
            self.choice, facts, (self.predict, 100), STRETCH, title=self.tr("Dataset to learn from")
        )
        card.setFixedWidth(330)
        filled = QWidget()
        body = row(card, (self.balance, 1), (self.spread, 1), self.gallery)
        filled.setLayout(column(self.banner, (body, 1)))
        self.empty = EmptyState(
            "stack",
            self.tr("No samples to learn from yet"),
            self.tr("Measure or import samples in Collect, label them, and come back here."),
            Button(self.tr("Go to Collect"), lambda: context.go_to("collect"), primary=True),
        )
        self._views = QStackedLayout(self)
        self._views.addWidget(filled)
        self._views.addWidget(self.empty)

    @property
    def stored(self) -> StoredDataset | None:
        return self.all_stored[self.choice.currentIndex()] if self.all_stored else None

    @property
    def complete(self) -> bool:
        chosen = self.predict.targets or not self.predict.wants_numbers
        return self.dataset is not None and bool(self.kinds and chosen)

    def refresh(self, wanted: StoredDataset | None = None) -> None:
        """List the datasets again. Unless another is `wanted`, the chosen one stays."""
        chosen, project = wanted or self.stored, self._context.project
        self.all_stored = [each for each in project.datasets.all() if each.size]
        if chosen not in self.all_stored:
            chosen = last_collected(project, self.all_stored)
        with QSignalBlocker(self.choice):
            self.choice.clear()
            self.choice.addItems([each.name for each in self.all_stored])
            if chosen:
                self.choice.setCurrentIndex(self.all_stored.index(chosen))
        self._views.setCurrentIndex(0 if self.all_stored else 1)
        self._load()

    def _load(self) -> None:
        self.dataset = self._loaded = None
        self.changed.emit()
        if stored := self.stored:
            self.facts["samples"].setText(self.tr("Loading…"))
            self._loader.run(partial(_load, stored))

    def _show(self, loaded: _Loaded) -> None:
        stored, dataset, _, _, properties = loaded
        if stored == self.stored:
            self._loaded, self.dataset = loaded, dataset
            self.predict.offer(properties, bool(dataset.balance))
            self._follow_choice()

    def _follow_choice(self) -> None:
        if not self._loaded:
            return
        stored, dataset, kinds, found, properties = self._loaded
        numeric = self.predict.wants_numbers
        self.balance.setVisible(not numeric)
        self.spread.setVisible(numeric)
        self.kinds = kinds_in(dataset.samples) if numeric else kinds
        obstacle = found.obstacle
        if numeric:
            obstacle = "" if self.predict.targets else self.tr("Tick the properties to predict.")
            if not self.kinds:
                obstacle = self.tr("The samples have no kind of reading in common.")
            self._show_values(dataset, self.predict.in_view, properties[self.predict.in_view][0])
        else:
            self._show_classes(dataset)
        self._state_facts(dataset, stored.size - len(dataset.samples))
        if obstacle:
            self.banner.say(obstacle, "warning")
        else:
            self.banner.clear()
        self.changed.emit()

    def _show_values(self, dataset: Dataset, name: str, unit: str) -> None:
        values = numbers_of(dataset, name)
        self.spread.show_values(f"{name} ({unit})" if unit else name, np.array([*values.values()]))
        self.spread.set_simulated(dataset.simulated)
        ends = [pick(values, key=values.__getitem__) for pick in (min, max)]
        self.gallery.show_samples(self.tr("The lowest and the highest"), ends)

    def _show_classes(self, dataset: Dataset) -> None:
        balance, samples = dataset.balance, labelled(dataset)
        classes, _ = ordered_classes(balance, dataset.scale)
        self.balance.show_values({name: balance[name] for name in classes})
        self.balance.set_simulated(dataset.simulated)
        examples = {sample.label: sample for sample in reversed(samples)}
        self.gallery.show_samples(self.tr("One of each class"), [examples[n] for n in classes])

    def _fail(self, error: Exception) -> None:
        self.facts["samples"].setText(self.tr("Could not be loaded"))
        self._context.show_problem(error)

    def _state_facts(self, dataset: Dataset, excluded: int) -> None:
        numeric = self.predict.wants_numbers
        samples = dataset.samples if numeric else labelled(dataset)
        groups = {each.group for each in samples} - {""}
        batches = Counter(each.batch for each in samples if each.batch)
        spectra = self.tr("{0:,} spectra")
        if InputKind.REFLECTANCE in self.kinds:
            spectra = self.tr("{0:,} reflectance spectra")
        listed = [f"{name} ({count:,})" for name, count in sorted(batches.items())]
        if len(listed) > _MOST_LISTED:
            listed[_MOST_LISTED - 1 :] = [self.tr("{0} in all").format(len(batches))]
        texts = {
            "samples": _counts(
                ("{0:,}" if numeric else self.tr("{0:,} labelled"), len(samples)),
                (self.tr("{0:,} without a label"), len(dataset.samples) - len(samples)),
                (self.tr("{0:,} excluded"), excluded),
            ),
            "readings": _counts(
                (spectra, sum(len(each.spectra) for each in samples)),
                (self.tr("{0:,} photos"), sum(len(each.photos) for each in samples)),
            ),
            "groups": _counts((self.tr("{0:,}, each kept whole"), len(groups)))
            or (self.tr("None, so the batches serve") if len(batches) > 1 else ""),
            "batches": "\n".join(listed),
        }
        for name, text in texts.items():
            self.facts[name].setText(text or self.tr("None"))


def _counts(*counts: tuple[str, int]) -> str:
    return "\n".join(words.format(count) for words, count in counts if count)


def _load(stored: StoredDataset, progress: Progress) -> _Loaded:
    dataset = stored.load(progress)
    return (
        stored,
        dataset,
        kinds_in(labelled(dataset)),
        readiness(dataset, preset("auto"), ValidationSettings()),
        numeric_properties(dataset),
    )
