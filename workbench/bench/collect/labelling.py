"""Where labels, groups and batches come from, besides a table's own columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path, PurePosixPath

from instruments.errors import FileProblem, Problem
from instruments.files.tables import Records
from workbench.bench.collect.dates import days_named
from workbench.bench.text_keys import class_key, path_key, text_key
from workbench.samples import Sample

Cells = Mapping[str, str]

ROLES = ("label", "sample", "group", "batch")

_SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation"}
_PLACEHOLDERS = {f"{{{role}}}": role for role in ROLES} | {"{year}": "batch", "{season}": "batch"}
_MOST_PLACEHOLDERS = 8


class NamePattern:
    """A pattern such as `{label}_{group}_*`, in which `*` stands for any text.

    It is matched to a file's name, with or without the suffix and in any letter case.
    """

    def __init__(self, text: str) -> None:
        self.roles: list[str] = []
        pieces = re.split(r"(\{[^{}]*\}|\*+)", text.strip())
        if len(pieces) // 2 > _MOST_PLACEHOLDERS:
            raise Problem(f"A pattern can have at most {_MOST_PLACEHOLDERS} open parts.")
        self._expression = re.compile("".join(map(self._translated, pieces)), re.IGNORECASE)
        if not self.roles:
            raise Problem("The pattern names nothing. Write it like {label}_{group}_*.")

    def read(self, name: str) -> dict[str, str] | None:
        """Give what a name says for each role, or None if it does not fit."""
        path = PurePosixPath(name)
        match = self._expression.fullmatch(path.stem) or self._expression.fullmatch(path.name)
        return match.groupdict() if match else None

    def _translated(self, piece: str) -> str:
        if piece.startswith("*"):
            return ".*?"
        if not re.search("[{}]", piece):
            return re.escape(piece)
        role = _PLACEHOLDERS.get(text_key(piece))
        if role is None or role in self.roles:
            known = ", ".join(_PLACEHOLDERS)
            raise Problem(f"The pattern cannot have {piece} there. Use each of {known} once.")
        self.roles.append(role)
        return f"(?P<{role}>.+?)"


class LabelSheet:
    """A table with a row for each file, named with or without its suffix and folder."""

    def __init__(self, records: Records, files: Collection[Path] = ()) -> None:
        self._name = records.path.name
        self.records = _keyed_to(files, records)
        self._key, self._records = self.records.key, self.records.rows
        if not self._records:
            raise next(
                iter(self.records.bad), FileProblem(self._name, "has no rows under its header")
            )
        self._by_path: dict[str, list[int]] = defaultdict(list)
        self._by_file_name: dict[str, list[int]] = defaultdict(list)
        self._by_number: dict[str, list[int]] = defaultdict(list)
        for position, record in enumerate(self._records):
            key = path_key(record[self._key])
            self._by_path[key].append(position)
            self._by_file_name[key.rpartition("/")[2]].append(position)
            if key.isdigit():
                self._by_number[key].append(position)
        self._matched: dict[int, dict[str, str]] = defaultdict(dict)

    @property
    def unmatched(self) -> list[str]:
        """The names in the rows that no call of `row_for` has matched."""
        rows = enumerate(self._records)
        return [
            record[self._key] or ", ".join(filter(None, record.values()))
            for at, record in rows
            if at not in self._matched
        ]

    def row_for(self, *names: str) -> Cells | None:
        """Give the row of the first of a reading's names that the sheet lists."""
        for name in names:
            path = PurePosixPath(path_key(name))
            for index, key in (
                (self._by_path, str(path)),
                (self._by_path, str(path.parent / path.stem)),
                (self._by_file_name, path.name),
                (self._by_file_name, path.stem),
                (self._by_number, path.stem.lstrip("0")),  # a spreadsheet makes 7 of 007
            ):
                if key in index:
                    return self._agreed(name, path, index[key])
        return None

    def _agreed(self, name: str, path: PurePosixPath, positions: list[int]) -> Cells:
        # Two files of one name, in different folders, cannot share a row.
        owners = {
            self._matched[at].setdefault(path.name.lstrip("0"), str(path)) for at in positions
        }
        if others := owners - {str(path)}:
            raise FileProblem(
                name, f"has the same row in {self._name} as {min(others)}; add the folder there"
            )
        first, *repeats = (self._records[at] for at in positions)
        for column in first.keys() - {self._key}:
            if any(class_key(row[column]) != class_key(first[column]) for row in repeats):
                raise FileProblem(name, f"has several rows in {self._name}, and they disagree")
        return first


def _keyed_to(files: Collection[Path], records: Records) -> Records:
    """Where the key names none of `files`, take the column that names one in most of its rows."""
    known = {path_key(name) for path in files for name in (path.name, path.stem)}
    named = {
        column: len(known.intersection(path_key(row[column]) for row in records.rows))
        for column in records.headings
        if column == records.key or column not in ("label", "group", "batch")
    }
    best = max(named, key=named.__getitem__)
    if named[records.key] or named[best] <= max(len(records.rows) / 2, 1):
        return records
    return replace(records, key=best)


def role_keys(role: str, texts: Collection[str]) -> dict[str, Hashable]:
    """Give each text what all its spellings share. Groups and batches may be days."""
    days = {} if role == "label" else days_named(texts)
    return {text: days.get(text) or class_key(text) for text in texts}


def outer_folder_labels(samples: Sequence[Sample]) -> list[str]:
    """Give the labels that are folders of folders: classes of lots, or seasons of classes."""
    deep = (s for s in samples if s.name.startswith(f"{s.label}/") and s.name.count("/") > 1)
    return sorted({sample.label for sample in deep})


def splits_for_classes(samples: Sequence[Sample]) -> str:
    """Say so if the labels are folders such as train and test; otherwise give ""."""
    outer = outer_folder_labels(samples)
    if len(outer) > 1 and {name.lower() for name in outer} <= _SPLITS:
        return f"{', '.join(outer)} are parts of the data, not classes."
    return ""


def spelled_alike(samples: Sequence[Sample], like: Sequence[Sample] = ()) -> list[Sample]:
    """Give each label, group and batch one spelling: that of `like`, or else the commonest."""
    labels, groups, batches = (
        _spellings(role, samples, like) for role in ("label", "group", "batch")
    )
    labels = {text: _with_decimal_point(label) for text, label in labels.items()}

    def respelled(sample: Sample) -> Sample:
        label, group, batch = labels[sample.label], groups[sample.group], batches[sample.batch]
        if (label, group, batch) == (sample.label, sample.group, sample.batch):
            return sample
        return replace(sample, label=label, group=group, batch=batch)

    return list(map(respelled, samples))


def _spellings(role: str, samples: Sequence[Sample], like: Sequence[Sample]) -> dict[str, str]:
    preferred_first = [
        text
        for some in (like, samples)
        for text, _ in Counter(getattr(sample, role) for sample in some).most_common()
    ]
    keys = role_keys(role, preferred_first)
    chosen = {keys[text]: " ".join(text.split()) for text in reversed(preferred_first)}
    return {text: chosen[key] for text, key in keys.items()}


def _with_decimal_point(label: str) -> str:
    """Let numbered grades be put in order."""
    return label.replace(",", ".") if isinstance(class_key(label), Decimal) else label
