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
    """Levels by lot and factor. They hold for that lot's samples until they are changed."""

    levels: Mapping[int, Mapping[str, str]] = field(default_factory=dict)

    @classmethod
    def recall(cls, project: Project) -> Self:
        return cls({int(lot_id): each for lot_id, each in project.values.get(_KEY, {}).items()})

    def keep(self, project: Project) -> None:
        """Store the levels of the lots that are still open."""
        still_open = (lot_id for lot_id in self.levels if project.lots.get(lot_id).is_open)
        project.values.set(_KEY, {str(lot_id): dict(self.levels[lot_id]) for lot_id in still_open})

    def level(self, spec: FactorSpec, lot: Lot | None) -> str:
        """Return the level that the lot's next sample gets, or nothing."""
        level = self.levels.get(lot.id, {}).get(spec.name, "") if lot else ""
        return level if level in spec.levels else ""

    def next_level(self, spec: FactorSpec, lot: Lot | None) -> str:
        """Return what the factor's key turns to: the highest level, each lower one, then none."""
        round_of_levels = ("", *spec.levels)
        return round_of_levels[round_of_levels.index(self.level(spec, lot)) - 1]

    def with_level(self, lot_id: int, factor: str, level: str) -> Self:
        of_lot = {**self.levels.get(lot_id, {}), factor: level}
        return replace(self, levels={**self.levels, lot_id: of_lot})

    def given_to(self, sample: Sample, table: TableScheme | None, lot: Lot | None) -> Sample:
        """Return the sample with these levels among its properties, unless it has its own."""
        added = {
            spec.name: Property(level)
            for spec in (table.by_hand if table else ())
            if (level := self.level(spec, lot)) and not find_property(sample.properties, spec.name)
        }
        return replace(sample, properties={**sample.properties, **added}) if added else sample
