"""What the names of rows and columns say: which column holds ids, and what is no sample."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from instruments.files.tables.cells import is_missing

FILE_COLUMNS = ("file", "filename", "file name", "file_name")
SAMPLE_COLUMNS = ("sample id", "sample_id", "sampleid", "sample no", "sample no.", "sample number")
NAME_COLUMNS = ("id", *SAMPLE_COLUMNS, "name", "sample name", "sample_name", "sample")
"""Headings of a column of names. Of several, the first here counts."""

_ID = re.compile(
    r"(.*[ _.-])?(id|no\.?|code)|sample|(n[º°o.]* (de )?)?muestra|c[oó]digo|nombre|"
    r".*编号|样[品本](号|名称?)?"
)
_CLASS = re.compile(
    r"label|group|batch|class|grade|variety|origin|type|species|year|date|simulated|"
    r"clase|grado|variedad|origen|tipo|año|fecha|等级|类别|品种|产地|年份|日期"
)
_MEASURED = re.compile(r"[+-]?\d*[.,]\d+(e[+-]?\d+)? ?%?|\d+ ?%", re.IGNORECASE)
_SUMMARY = re.compile(
    r"((grand )?totals?|sum|mean( spectrum)?|avg|median|s\.?d|st(d|andard)?\.? ?dev(iation)?|std|"
    r"min(imum)?|max(imum)?|promedio|suma|desv\S*( est\S*)?|合计|总计|平均值?|均值|标准差)[.:]?",
    re.IGNORECASE,
)
_MEAN_OR_GRADE = re.compile(r"(average|media):?", re.IGNORECASE)
_REFERENCE = re.compile(
    r"((dark|white)[ _-]?(ref(erence)?|current|signal|spectrum|standard)|ref(erence)?|background|"
    r"spectralon|(\w+[ _])?(counts|signal)|暗电流|参比|白板)([ _]?(\d+|[(\[].*))?|"
    r".*[(\[]counts[)\]]",
    re.IGNORECASE,
)


def name_column(rows: Sequence[Mapping[str, str]]) -> str:
    """Give the heading of the column that names the rows, or "" if none does.

    Under an unknown heading, names are told from classes by outnumbering their own repeats.
    """
    filled = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    known = [heading for heading in NAME_COLUMNS if heading in filled]
    if known := known or list(filter(_ID.fullmatch, filled)):
        return known[0]
    first = next((heading for heading in filled if not _CLASS.fullmatch(heading)), None)
    if first is None:
        return ""
    counts = Counter(row[first] for row in rows if not is_missing(row[first]))
    repeats = max(counts.values(), default=0)
    # Whole numbers after the first column are more often counts or scores than ids.
    is_score = first != filled[0] and all(map(str.isdigit, counts))
    are_names = repeats == 1 or len(counts) > repeats
    return first if are_names and not (is_score or any(map(_MEASURED.fullmatch, counts))) else ""


def is_summary(name: str) -> bool:
    """Whether a row or column of this name holds totals, means or the like."""
    return bool(_SUMMARY.fullmatch(name))


def may_be_mean(name: str) -> bool:
    """Whether this is a word for the mean that also names a grade."""
    return bool(_MEAN_OR_GRADE.fullmatch(name))


def references(names: Iterable[str]) -> set[str]:
    """Give the names of detector counts, and of dark and white references."""
    distinct = set(names)
    found = set(filter(_REFERENCE.fullmatch, distinct))
    # Alone, "dark" is a roast and "white" a tea.
    bare = {name for name in distinct if name.lower() in ("dark", "white")}
    return found | bare if found or len(set(map(str.lower, bare))) > 1 else found
