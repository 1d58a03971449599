"""What joining the rows that repeat a name did to them, since the name may be that of a lot."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from workbench.bench.collect.properties import Properties


@dataclass
class Joins:
    """The samples of several rows that the column `heading` has made."""

    heading: str
    rows: int = 0
    samples: int = 0
    left_out: int = 0
    """Rows that share a name, and disagree on what the sample is."""
    labelled_by_others: int = 0
    unnamed: int = 0
    averaged: set[str] = field(default_factory=set)
    """The numeric properties that differ between the rows of a sample."""

    def add(self, labels: Sequence[str], properties: Sequence[Properties]) -> None:
        """Count one sample, given the label and properties of each of its rows."""
        self.rows += len(labels)
        self.samples += 1
        self.labelled_by_others += labels.count("") if any(labels) else 0
        first: dict[str, float] = {}
        for name, each in (item for row in properties for item in row.items()):
            if isinstance(each.value, float) and first.setdefault(name, each.value) != each.value:
                self.averaged.add(name)

    def __str__(self) -> str:
        samples = f"{self.samples} sample{'s' * (self.samples != 1)}"
        effects = {
            "rows left out for disagreeing": self.left_out,
            "unlabelled rows that take their sample's label": self.labelled_by_others,
            "rows with no name, which stay apart": self.unnamed,
            "averaged": ", ".join(f'"{name}"' for name in sorted(self.averaged)),
        }
        said = "; ".join(f"{effect}: {amount}" for effect, amount in effects.items() if amount)
        joined = f'{self.rows} rows joined into {samples} by "{self.heading}"'
        return f"{joined} ({said})" if said else joined
