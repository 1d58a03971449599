"""All that is inferred of the rows and columns beside the axis: headers, names and no samples."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from instruments.files.axis_words import names_axis, stated_kind
from instruments.files.tables.cells import Row, column_name, is_missing, number
from instruments.files.tables.found import Series
from instruments.files.tables.values import is_counting, is_ordered, last_place
from instruments.readings import Kind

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
FILE_NAME = re.compile(r".*[^\W\d].*\.\d{1,3}|.+\.[a-z][a-z0-9]{1,4}", re.IGNORECASE)
_FOOTER_LENGTH = 8
"""How many of the last spectra may be statistics of the others."""
_POINTS_COMPARED = 20
_ROWS_SEARCHED = 200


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


def key_column(headings: list[str], rows: Sequence[Mapping[str, str]]) -> str:
    """Give the column in which a label sheet or manifest names its files or samples."""
    files = [
        h for h in headings if 2 * sum(bool(FILE_NAME.fullmatch(r[h])) for r in rows) > len(rows)
    ]
    usual = [*FILE_COLUMNS, *({headings[0]} & {*files}), *NAME_COLUMNS, *files]
    others = [name_column(rows) if rows else "", *(h for h in headings if not heads_classes(h))]
    return next((each for each in usual + others if each in headings), headings[0])


def known_header(rows: Sequence[Row]) -> int | None:
    """Find a row with a usual heading. A short one, such as "Name, Li", belongs to the title."""
    full = first_full_row(rows)
    for at, row in enumerate(rows[:_ROWS_SEARCHED]):
        is_full = at >= full or (not row.cells[0] and len(row.cells) >= len(rows[full].cells))
        usual = {*FILE_COLUMNS, *NAME_COLUMNS, "label"} if is_full else {*FILE_COLUMNS}
        if not usual.isdisjoint(map(column_name, row.cells)):
            return at
    return None


def first_full_row(rows: Sequence[Row]) -> int:
    widths = Counter(len(row.filled) for row in rows if not row.is_remark)
    usual = max(widths, key=lambda width: (widths[width], width), default=1)
    return next(at for at, row in enumerate(rows) if len(row.filled) >= usual)


def heads_columns(row: Row, measured: list[int]) -> bool:
    """Tell a row that describes spectra in columns from a title, or a setting such as "Scans:"."""
    if column_name(row.cells[0]) in ("label", "group", "batch") and len(measured) > 1:
        return True
    filled = sum(bool(row.cell(column)) for column in measured)
    is_wide = filled == len(measured) or (len(row.filled) > 2 and filled > 1)
    return is_wide and not row.cells[0].endswith(":")


def is_summary(name: str) -> bool:
    """Whether a row or column of this name holds totals, means or the like, or else a grade."""
    return bool(_SUMMARY.fullmatch(name) or _MEAN_OR_GRADE.fullmatch(name))


def is_quantity(heading: str) -> bool:
    """Whether a heading says what the values are, and not whose."""
    return stated_kind(heading, 0) is not Kind.UNKNOWN


def is_reference(name: str) -> bool:
    """Whether this names detector counts, or a dark or white reference."""
    return bool(_REFERENCE.fullmatch(name))


def may_name_no_sample(name: str) -> bool:
    """Whether a row of this name could be passed over, as a statistic or a reference."""
    return is_summary(name) or is_reference(name) or name.lower() in ("dark", "white")


def samples(found: Sequence[Series], key: str | None) -> tuple[list[Series], list[str]]:
    """Give the series that are samples, and the names of the others.

    `key` is the cell that names a row, or "" if none does. Columns, named by their lead, have None.
    """
    leads = Counter(each.lead for each in found)
    no_samples = _names_of_no_samples(list(leads), are_headings=key is None)
    kept: list[Series] = []
    passed_over = []
    for position, each in enumerate(found):
        name = each.lead if key is None else each.cells.get(key, "")
        # Repeated among classes, or beside a sample's name, "SD" or "reference" is a class.
        is_class = name != each.lead and (name or leads[each.lead] > 1)
        replicate = each.cells.get("replicate") or each.cells.get("rep")
        if replicate and is_summary(replicate):
            passed_over.append(f"{name} {replicate}".strip())
        elif (
            (each.lead in no_samples and not is_class)
            or (key and _MEAN_OR_GRADE.fullmatch(name))
            or _is_second_axis(each)
            or (position >= len(found) - _FOOTER_LENGTH and _is_statistic(each, name, kept))
        ):
            place = f"column {each.position + 1}" if key is None else f"line {each.position}"
            passed_over.append(each.lead or place)
        else:
            kept.append(each)
    return kept, passed_over


def _names_of_no_samples(names: list[str], are_headings: bool) -> set[str]:
    raw = set(filter(is_reference, names))
    # Alone, "dark" is a roast and "white" a tea.
    bare = {name for name in names if name.lower() in ("dark", "white")}
    if raw or len(set(map(str.lower, bare))) > 1:
        # Beside its references and the result, a sample's own column holds counts.
        results = set(filter(is_quantity, names)) - raw if are_headings else set()
        raw = set(names) - results if results else raw | bare
    summaries = [name for name in names if _SUMMARY.fullmatch(name) and name not in raw]
    if len(summaries) + len(raw) == len(names):
        del summaries[:1]  # A mean with no samples beside it is the spectrum.
    return {*raw, *summaries, *filter(names_axis, names[:2])} - {"x", "X"}


def _is_second_axis(series: Series) -> bool:
    """Whether values repeat the axis: in the other unit, from another detector, or as 1, 2, 3."""
    x, y = series.x, series.y
    first_x, first_y = x.item(0), y.item(0)
    if not (abs(first_y - first_x) < 0.05 * first_x or abs(first_y * first_x / 1e7 - 1) < 0.02):
        return not series.lead and first_y in (0, 1) and is_counting(y)
    with np.errstate(all="ignore"):
        return is_ordered(y) and (np.allclose(y, x, 0.05) or np.allclose(y * x, 1e7, 0.02))


def _is_statistic(series: Series, name: str, before: Sequence[Series]) -> bool:
    """Whether a series is the mean or the standard deviation of those before, but for rounding."""
    points = slice(None, None, max(len(series.y) // _POINTS_COMPARED, 1))
    others = [each.y for each in before if each.x is series.x and not each.fault]
    said = {series.lead, *series.cells.values()}
    words = sum(not is_missing(cell) and number(cell) is None for cell in said)
    # A blend with a label can be the mean of the others, and a sample can be midway between two.
    if words > 1 or len(others) < (3 if name and not is_summary(name) else 2):
        return False
    y, values = series.y[points], np.array([other[points] for other in others])
    with np.errstate(all="ignore"):
        tolerance = min(max(last_place(y), last_place(values[0])), np.ptp(values, 0).max() / 50)
        statistics = values.mean(0), values.std(0), values.std(0, ddof=1)
        return bool(np.ptp(series.y)) and any(
            abs(each - y).max() < tolerance for each in statistics
        )
