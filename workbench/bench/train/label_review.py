"""The training samples that deserve a second look, and reversible changes to them."""

from dataclasses import dataclass

from workbench.bench.train.result import TrainingResult
from workbench.project.datasets import StoredDataset
from workbench.samples import Sample

_EXAMPLES = 2


@dataclass(eq=False)
class Concern:
    """`sample` is as it was when first doubted; `label` and `excluded` are as they are now.

    `guess` is the class that it looks like, if not its own. `examples` are sure cases of both.
    `pressing` sets apart the likely wrong labels, the duplicates and what was acted on.
    """

    sample: Sample
    label: str
    excluded: bool = False
    guess: str = ""
    label_probability: float | None = None
    copies: tuple[Sample, ...] = ()
    examples: tuple[Sample, ...] = ()
    pressing: bool = False

    @property
    def edited(self) -> bool:
        return self.excluded or self.label != self.sample.label


class LabelReview:
    """The samples of a dataset's latest training: those acted on, then the most doubtful first."""

    def __init__(self, dataset: StoredDataset) -> None:
        self.dataset = dataset
        self.concerns: list[Concern] = []

    def take(self, result: TrainingResult) -> None:
        trained = {sample.id: sample for sample in result.samples[: len(result.model.table)]}
        found = {each.sample.id: each for each in self.concerns if each.edited}
        for key, concern in found.items():
            concern.pressing = True
            # The dataset may have been edited elsewhere since.
            concern.excluded = concern.excluded and key not in trained
            concern.label = trained[key].label if key in trained else concern.label

        def concern_of(sample: Sample) -> Concern:
            return found.setdefault(sample.id, Concern(sample, sample.label))

        surest: dict[str, list[Sample]] = {name: [] for name in result.predictions.classes}
        for doubt in reversed(result.label_checks):
            if doubt.guess == doubt.sample.label and len(surest[doubt.guess]) < _EXAMPLES:
                surest[doubt.guess].append(doubt.sample)
        for doubt in result.label_checks:
            concern, label = concern_of(doubt.sample), doubt.sample.label
            concern.guess = "" if doubt.guess == label else doubt.guess
            concern.label_probability = doubt.label_probability
            examples = (*surest[label], *surest.get(concern.guess, ()))
            concern.examples = tuple(each for each in examples if each is not doubt.sample)
        for suspect in result.suspects:
            concern_of(suspect.sample).pressing = True
        for copies in result.duplicates:
            for sample in copies:
                if trained.get(sample.id) is sample:
                    concern = concern_of(sample)
                    concern.copies = tuple(each for each in copies if each is not sample)
                    concern.pressing = True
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
