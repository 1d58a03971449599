"""A transfer's outcome, in the words and the table that the window and the command line share."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.bench.train.transfer.cross_validation import Trial
from workbench.bench.train.transfer.pairs import Pairs
from workbench.models.model_file import AnyModel
from workbench.models.numeric_model import NumericModel
from workbench.recipes.transfer import Method
from workbench.verdicts import Verdict, decimal_places


@dataclass(frozen=True, eq=False)
class TransferResult:
    """The model for the second instrument, and the evidence.

    `tried` has each method's best trial, doing nothing first. In `after`, a sample has had no say
    in the choice of method either. `answers` names the columns of their `differences`.
    """

    model: AnyModel
    pairs: Pairs
    first: Sequence[Verdict]
    answers: tuple[str, ...]
    tried: Sequence[Trial]
    after: Trial
    notes: tuple[str, ...]

    @property
    def method(self) -> Method:
        return self.after.candidate.method

    @property
    def before(self) -> Trial:
        return self.tried[0]

    def changed_grades(self, trial: Trial) -> int:
        """Count the samples whose best guess differs from the first instrument's."""
        return sum(a.grade != b.grade for a, b in zip(self.first, trial.verdicts, strict=True))

    @property
    def finding(self) -> str:
        if why := self.model.why_nothing_is_graded:
            return f"The transfer has failed. {why}"
        if self.method is Method.NONE:
            return "No transfer beats doing nothing, so the spectra are left as they are."
        why = ""
        if self.after.losses.mean() >= self.before.losses.mean():
            why = " Its answers are no closer, but without it the spectra are unfamiliar."
        return (
            f"Transferred with {self.method.words}.{why} The new model is for the second "
            "instrument only: keep the old one for the first."
        )

    @property
    def caption(self) -> str:
        return f"RMS difference from the first instrument, on {len(self.first)} samples left out"

    @property
    def titles(self) -> list[str]:
        return ["Method", *self.answers, *["Changed grades"] * self._has_grades, "Unfamiliar", ""]

    @property
    def rows(self) -> list[list[str | float]]:
        """One for each method, under `titles`."""
        trials = (self.after if t.candidate.method is self.method else t for t in self.tried)
        return [
            [
                trial.candidate.method.words.removeprefix("the ").capitalize(),
                *trial.errors.tolist(),
                *[self.changed_grades(trial)] * self._has_grades,
                int(trial.unfamiliar.sum()),
                "kept" if trial is self.after else "",
            ]
            for trial in trials
        ]

    @property
    def consequences(self) -> list[str]:
        """What the model will do on the second instrument."""
        model = self.model
        if isinstance(model, NumericModel):
            lines = [
                f"{each.name}: {each.weakness}"
                if each.weakness
                else f"The 95 % interval of {each.heading} is now "
                f"± {each.margin:.{decimal_places(each.margin)}f}."
                for each in model.card.targets
            ]
        else:
            lines = [f"About {100 * model.workload.needs_a_person:.0f} % will need a person."]
        if serials := model.card.expects.channels[self.pairs.channel].serials:
            lines.append(f"Proved on serial number {' and '.join(serials)}.")
        return lines + ["The samples are simulated."] * model.card.simulated

    @property
    def _has_grades(self) -> bool:
        return not (isinstance(self.model, NumericModel) or self.model.card.is_identity)
