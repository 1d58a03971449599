"""The training samples that deserve a second look, and reversible changes to them."""

from dataclasses import dataclass

from workbench.bench.train.study import Study
from workbench.project.datasets import StoredDataset
from workbench.samples import Sample

_EXAMPLES = 2


@dataclass(eq=False)
class Concern:
    """`sample` is as it was when first doubted; `label` and `excluded` are as they are now.

    `guess` is the class that it looks like, if not its own. `examples` are sure cases of both.
    """

    sample: Sample
    label: str
    excluded: bool = False
    guess: str = ""
    label_probability: float | None = None
    copies: tuple[Sample, ...] = ()
    examples: tuple[Sample, ...] = ()

    @property
    def edited(self) -> bool:
        return self.excluded or self.label != self.sample.label


class LabelReview:
    """The concerns of a dataset's latest study, after those that the analyst has acted on."""

    def __init__(self, dataset: StoredDataset) -> None:
        self.dataset = dataset
        self.concerns: list[Concern] = []

    def take(self, study: Study) -> None:
        trained = {sample.id: sample for sample in study.samples[: len(study.model.table)]}
        found = {each.sample.id: each for each in self.concerns if each.edited}
        for key, concern in found.items():
            # The dataset may have been edited elsewhere since.
            concern.excluded = concern.excluded and key not in trained
            concern.label = trained[key].label if key in trained else concern.label

        def concern_of(sample: Sample) -> Concern:
            return found.setdefault(sample.id, Concern(sample, sample.label))

        surest: dict[str, list[Sample]] = {name: [] for name in study.answers.classes}
        for doubt in reversed(study.doubts):
            if doubt.guess == doubt.sample.label and len(surest[doubt.guess]) < _EXAMPLES:
                surest[doubt.guess].append(doubt.sample)
        for suspect in study.suspects:
            concern = concern_of(suspect.sample)
            concern.guess, concern.label_probability = suspect.guess, suspect.label_probability
            concern.examples = (*surest[suspect.sample.label], *surest[suspect.guess])
        for copies in study.duplicates:
            for sample in copies:
                if trained.get(sample.id) is sample:
                    concern_of(sample).copies = tuple(c for c in copies if c is not sample)
        self.concerns = list(found.values())

    def relabel(self, concerns: list[Concern], label: str) -> None:
        self.dataset.relabel([each.sample.id for each in concerns], label)
        for concern in concerns:
            concern.label = label

    def exclude(self, concerns: list[Concern]) -> None:
        self.dataset.exclude([each.sample.id for each in concerns])
        for concern in concerns:
            concern.excluded = True

    def restore(self, concerns: list[Concern]) -> None:
        self.dataset.include([each.sample.id for each in concerns])
        for concern in concerns:
            concern.excluded = False
            self.relabel([concern], concern.sample.label)
