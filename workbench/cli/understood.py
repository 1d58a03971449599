"""One line that says what was made of the tables that a command has read."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from instruments.files.tables import SpectrumTable
from instruments.readings import Kind, Spectrum, Unit
from workbench.bench.collect.columns import IGNORED, PROPERTY, ColumnUse
from workbench.bench.collect.loading import Loaded

_MOST_NAMED = 8
_MOST_AXES = 3


def understood_samples(loaded: Loaded) -> str:
    """Describe samples, or give "" if no table had a say in them."""
    samples = loaded.samples
    spectra = [spectrum for sample in samples for spectrum in sample.spectra]
    parts = _parts(spectra, loaded.tables, loaded.columns)
    if not (parts and (samples or loaded.joins)):
        return ""
    parts += [f'{each}, which --as-property "{each.heading}" undoes' for each in loaded.joins]
    if unclear := loaded.ambiguous_numbers:
        parts.append(f"{_counted(len(unclear), 'number', 'numbers')} kept as text ({unclear[0]})")
    if 0 < (unlabelled := sum(not sample.label for sample in samples)) < len(samples):
        parts.append(f"{_counted(unlabelled, 'sample has', 'samples have')} no label")
    return f"Read {_counted(len(samples), 'sample', 'samples')}: {'; '.join(parts)}."


def understood_spectra(
    spectra: Sequence[Spectrum], tables: Sequence[SpectrumTable], columns: Mapping[str, ColumnUse]
) -> str:
    """Describe spectra, or give "" if no table had a say in them."""
    parts = _parts(spectra, tables, columns)
    return f"Read {'; '.join(parts)}." if parts else ""


def _parts(
    spectra: Sequence[Spectrum], tables: Sequence[SpectrumTable], columns: Mapping[str, ColumnUse]
) -> list[str]:
    by_role = defaultdict(list)
    for heading, role, _ in columns.values():
        if role != IGNORED:
            by_role["properties" if role == PROPERTY else role].append(heading)
    if not (tables or by_role):
        return []
    parts = [_spectra(spectra, tables)] if spectra else []
    parts += [f"{role} from {_listed(headings)}" for role, headings in by_role.items()]
    if passed_over := dict.fromkeys(name for table in tables for name in table.passed_over):
        parts.append(f"passed over as no sample: {_listed(passed_over)}")
    return parts


def _spectra(spectra: Sequence[Spectrum], tables: Iterable[SpectrumTable]) -> str:
    layouts = " and ".join(dict.fromkeys(f"in {table.layout}" for table in tables))
    axes = {(len(s.x), s.x[0], s.x[-1], s.x_unit, s.y_kind): None for s in spectra}
    said = " or ".join(_axis(*axis) for axis in list(axes)[:_MOST_AXES])
    if len(axes) > _MOST_AXES:
        said += f" ({len(axes)} axes in all)"
    return f"{_counted(len(spectra), 'spectrum', 'spectra')} {layouts}".strip() + f", {said}"


def _axis(points: int, first: float, last: float, unit: Unit, kind: Kind) -> str:
    unit_text = "(unit not stated)" if unit is Unit.UNKNOWN else unit
    kind_text = "kind not stated" if kind is Kind.UNKNOWN else kind
    return f"{points} points from {first:g} to {last:g} {unit_text}, {kind_text}"


def _listed(names: Collection[str]) -> str:
    listed = ", ".join(f'"{name}"' for name in list(names)[:_MOST_NAMED])
    return listed if len(names) <= _MOST_NAMED else f"{listed} and {len(names) - _MOST_NAMED} more"


def _counted(count: int, one: str, several: str) -> str:
    return f"{count} {one if count == 1 else several}"
