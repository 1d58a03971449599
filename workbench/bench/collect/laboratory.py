"""The list of samples that goes to the laboratory, and the results that come back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from instruments.errors import FileProblem
from instruments.files.tables import read_returned_list
from workbench.bench.collect.columns import ColumnChoices, columns_of_list
from workbench.bench.collect.labelling import LabelSheet
from workbench.bench.collect.properties import Properties, ambiguities
from workbench.bench.text_keys import path_key
from workbench.project.datasets import SampleRow, StoredDataset
from workbench.samples import Property, Sample, find_property
from workbench.spreadsheets import write_csv


@dataclass
class ResultsReport:
    """`filled` names the samples that got values, and `replaced` says which values gave way.

    `unmatched` are the rows that fit no sample.
    """

    filled: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    problems: list[FileProblem] = field(default_factory=list)


def write_request(path: Path, samples: Sequence[Sample], headings: Sequence[str]) -> None:
    """Write a table for the laboratory to fill in, with an empty column for each heading."""
    rows = [(s.name, "yes" if s.simulated else "no", *[None] * len(headings)) for s in samples]
    write_csv(path, [("name", "simulated", *headings), *rows])


def add_results(dataset: StoredDataset, path: Path, encoding: str = "") -> ResultsReport:
    """Give the samples the properties of the rows that name them, as one step of undo.

    An empty cell changes nothing. `encoding` is the station's choice for tables not in Unicode.
    """
    rows = dataset.rows()
    sheet = LabelSheet(read_returned_list(path, encoding), [Path(row.name) for row in rows])
    columns = columns_of_list(ColumnChoices(), sheet.records)
    namesakes = Counter(path_key(row.name) for row in rows)
    report, changes = ResultsReport(problems=list(sheet.records.bad)), {}
    for row in rows:
        try:
            # Writing put an apostrophe before whatever looked like a formula.
            cells = sheet.row_for(row.name, f"'{row.name}")
            if cells and namesakes[path_key(row.name)] > 1:
                raise FileProblem(row.name, "is the name of several samples; type their values")
        except FileProblem as problem:
            report.problems.append(problem)
            continue
        results = columns.read(cells).properties if cells else {}
        if unclear := ambiguities(results):
            report.problems.append(FileProblem(row.name, unclear[0]))
        elif results:
            changes[row.id] = _with_known_units(row, results)
            report.filled.append(row.name)
            report.replaced += [
                f"{row.name}: {name} was {old}, and is now {new}"
                for name, new in changes[row.id].items()
                if (old := find_property(row.properties, name)) and old.value != new.value
            ]
    if not (changes or report.problems):
        raise FileProblem(path.name, f"has no value for any sample of {dataset.name}")
    dataset.set_properties_of_each(changes)
    report.unmatched = sheet.unmatched
    return report


def _with_known_units(row: SampleRow, results: Properties) -> Properties:
    """A number with no unit keeps that of the value that it replaces."""
    return results | {
        name: Property(new.value, old.unit)
        for name, new in results.items()
        if not (new.unit or isinstance(new.value, str))
        and (old := find_property(row.properties, name))
    }
