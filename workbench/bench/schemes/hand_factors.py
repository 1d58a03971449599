"""The levels that a grader enters by key, such as a leaf's oil."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from workbench.grading.limits import FactorSpec
from workbench.grading.table import TableScheme
from workbench.project.lots import Lot
from workbench.project.project import Project
from workbench.samples import Property, Sample, find_property

_KEY = "hand_factors"


@dataclass(frozen=True)
class HandFactors:
    """Levels by the factor's name. They hold for one lot's samples until they are changed."""

    lot_id: int | None = None
    levels: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def recall(cls, project: Project) -> Self:
        return cls(**project.values.get(_KEY, {}))

    def keep(self, project: Project) -> None:
        project.values.set(_KEY, {"lot_id": self.lot_id, "levels": dict(self.levels)})

    def level(self, spec: FactorSpec, lot: Lot | None) -> str:
        """Return the level that the lot's next sample gets, or nothing."""
        level = self.levels.get(spec.name, "")
        return level if lot and lot.id == self.lot_id and level in spec.levels else ""

    def next_level(self, spec: FactorSpec, lot: Lot | None) -> str:
        """Return what the factor's key turns to: the highest level, each lower one, then none."""
        round_of_levels = ("", *spec.levels)
        return round_of_levels[round_of_levels.index(self.level(spec, lot)) - 1]

    def with_level(self, lot_id: int, factor: str, level: str) -> Self:
        kept = self.levels if lot_id == self.lot_id else {}
        return replace(self, lot_id=lot_id, levels={**kept, factor: level})

    def given_to(self, sample: Sample, table: TableScheme | None, lot: Lot | None) -> Sample:
        """Return the sample with these levels among its properties, unless it has its own."""
        added = {
            spec.name: Property(level)
            for spec in (table.by_hand if table else ())
            if (level := self.level(spec, lot)) and not find_property(sample.properties, spec.name)
        }
        return replace(sample, properties={**sample.properties, **added}) if added else sample
