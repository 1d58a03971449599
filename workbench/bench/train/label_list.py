"""A list of samples that goes out to be labelled, and comes back filled in."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from instruments.errors import FileProblem
from instruments.files.tables import is_missing, read_returned_list
from workbench.bench.collect.collecting import known_spelling
from workbench.bench.text_keys import path_key
from workbench.project.datasets import StoredDataset
from workbench.samples import Sample
from workbench.spreadsheets import write_csv


@dataclass(frozen=True)
class FilledList:
    """`unmatched` names the labelled rows that fit no sample, or several."""

    label_by_id: dict[str, str]
    unmatched: list[str]


def write_list(path: Path, samples: Sequence[Sample], label_by_id: Mapping[str, str]) -> None:
    rows = [
        (s.name, s.group, s.batch, label_by_id.get(s.id), "yes" if s.simulated else "no", s.id)
        for s in samples
    ]
    write_csv(path, [("name", "group", "batch", "label", "simulated", "id"), *rows])


def read_list(
    path: Path, dataset: StoredDataset, classes: Sequence[str], encoding: str = ""
) -> FilledList:
    """Match rows by id, since names can repeat and spreadsheets alter them; else by name.

    `encoding` is the station's choice for tables that are not Unicode.
    """
    records = read_returned_list(path, encoding)
    if "label" not in records.headings:
        raise FileProblem(path.name, 'has no column named "label"')
    ids_by_key = defaultdict(list)
    for row in dataset.rows():
        for key in {row.id, path_key(row.name)}:
            ids_by_key[key].append(row.id)
    known, filled = list(classes), FilledList({}, [each.cause for each in records.bad])
    for record in records.rows:
        # Writing put an apostrophe before whatever looked like a formula.
        name, key, label = (record.get(c, "").removeprefix("'") for c in ("name", "id", "label"))
        if (is_missing(label) and label not in classes) or not (
            label := known_spelling(label, known)
        ):
            continue
        if label not in known:
            known.append(label)
        ids = ids_by_key[path_key(key)] or ids_by_key[path_key(name)]
        if len(ids) != 1:
            filled.unmatched.append(name or key)
        elif filled.label_by_id.setdefault(ids[0], label) != label:
            raise FileProblem(path.name, f"gives {name or key} two different labels")
    if not filled.label_by_id:
        raise FileProblem(path.name, f"has no label for any sample of {dataset.name}")
    return filled
