"""What the names of rows and columns say: which column holds ids, and what is no sample."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from instruments.files.tables.cells import is_missing

FILE_COLUMNS = ("file", "filename", "file name", "file_name")
_SAMPLE_IDS = ("sample id", "sample_id", "sampleid", "sample no", "sample no.", "sample number")
NAME_COLUMNS = ("id", *_SAMPLE_IDS, "name", "sample name", "sample_name", "sample")
"""Headings of a column of names. Of several, the first here counts."""
UNHEADED = "column 1"

_SAMPLE = re.compile(
    r"((n[º°o.]*|id|c[oó]digo|nombre)[ _]?(de )?)?(sample|muestra|amostra|probe|[eé]chantillon)"
    r"[ _.-]*(id|name|code|n[º°or.]*|number|#)?|样[品本](编?号|名称?)?"
)
_ID = re.compile(r"(.*[ _.-])?id\.?|name|(bar)?code|c[oó]digo|编号|file[ _]?(name)?")
_CLASS = re.compile(
    r"(label|group|batch|lot|class|grade|variety|cultivar|origin|type|species|year|season|date|"
    r"garden|farm(er)?|estate|field|plot|site|region|country|supplier|grower|rep(licate)?|"
    r"operator|instrument|simulated|moisture|protein|clase|grado|lote|variedad|origen|tipo|año|"
    r"fecha|finca|parcela|等级|类别|品种|产地|茶园|地块|批次|批号|年份|日期)([ _.-].*|id|编号)?"
)
_MEASURED = re.compile(r"[+-]?\d*[.,]\d+(e[+-]?\d+)? ?%?|\d+ ?%|\d{4}-\d\d-\d\d", re.IGNORECASE)
_SUMMARY = re.compile(
    r"((grand )?totals?|sum|mean( .+)?|avg|median|r?s\.?d|st(d|andard)?\.? ?(dev(iation)?|error)|"
    r"std|cv ?%|variance|range|min(imum)?|max(imum)?|promedio|suma|desv\S*( est\S*)?|"
    r"合计|总计|平均值?|均值|标准差)[.:]?",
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

    Without a usual heading it is the first that holds no classes and does not just count the rows.
    """
    filled = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    known = [heading for heading in NAME_COLUMNS if heading in filled]
    if known := known or list(filter(_SAMPLE.fullmatch, filled)):
        return known[0]
    cells = {name: [row[name] for row in rows] for name in filled if not heads_classes(name)}
    others = [heading for heading in cells if not _counts_rows(cells[heading])]
    for heading in *others[:1], *filter(heads_ids, others):
        # Whole numbers after the first column are more often counts or scores than ids.
        may_be_numbers = heading == filled[0] or heads_ids(heading)
        if _are_names(cells[heading]) and (may_be_numbers or not "".join(cells[heading]).isdigit()):
            return heading
    return ""


def sample_columns(headings: Iterable[str], rows: Sequence[Mapping[str, str]]) -> list[str]:
    """Give the columns that say which sample a row is of, even where rows have ids of their own."""
    return [
        heading
        for heading in sorted(headings, key=lambda heading: heading not in _SAMPLE_IDS)
        if heading in _SAMPLE_IDS
        or (_SAMPLE.fullmatch(heading) and _are_names([row.get(heading, "") for row in rows]))
    ]


def heads_ids(heading: str) -> bool:
    """Whether a heading itself says that its column names the samples."""
    return bool(_ID.fullmatch(heading) or _SAMPLE.fullmatch(heading)) and not heads_classes(heading)


def _counts_rows(cells: list[str]) -> bool:
    counting = [str(position) for position in range(len(cells) + 1)]
    return cells in (counting[:-1], counting[1:])


def _are_names(cells: list[str]) -> bool:
    """Tell names from values, and from classes: names outnumber their own repeats."""
    counts = Counter(cell for cell in cells if not is_missing(cell))
    repeats = max(counts.values(), default=0)
    return (repeats == 1 or len(counts) > repeats) and not any(map(_MEASURED.fullmatch, counts))


def heads_classes(heading: str) -> bool:
    """Whether a heading is a usual one for labels, lots or the like."""
    return bool(_CLASS.fullmatch(heading.lower()))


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
