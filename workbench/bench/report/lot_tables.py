"""Lots, searches and totals as tables. Headings are in English, for programs to read."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import astuple
from pathlib import Path

from workbench.bench.report.lot_record import LotRecord, lot_record
from workbench.bench.report.lot_summary import Rule
from workbench.bench.report.totals import TotalLine, outcome_of
from workbench.progress import Progress, unwatched
from workbench.project.entries import Entry, Search
from workbench.project.project import Project
from workbench.spreadsheets import write_csv, write_table, write_xlsx

Table = Iterator[Sequence[object]]

_RULES = {
    Rule.MEDIAN: "The median on the grade scale; between two grades, the later one.",
    Rule.UNIFORMITY: "The best grade that enough of the lot reaches, by the scheme's uniformity.",
    Rule.COMMONEST: "The commonest grade; none if several are equally common.",
}
_SAMPLE_COLUMNS = (
    *("Lot", "Product", "Number", "Sample", "Time", "Grade", "Verdict", "Model's grade"),
    *("Probability", "Runner-up", "Cause", "Operator", "Decided by", "Decided at", "Reason"),
    *("Model", "Model SHA-256", "Instrument", "Calibrated", "Sample id", "Simulated"),
    *("Bale", "Outcome", "Weight (kg)", "Weight not counted (kg)", "Price per kg", "Currency"),
    *("Note", "Void reason", "Supplier", "Declared class", "Lot status", "Lot grade"),
    *("Lot provisional", "Lot result", "Certificate", "Lot id", "Lot revision"),
)


def write_lot_csv(record: LotRecord, path: Path) -> None:
    """Write one row a sample."""
    write_csv(path, _samples([record]))


def write_lot_xlsx(record: LotRecord, path: Path) -> None:
    """Write the summary, the distribution, the samples, decisions, limits and log, a sheet each."""
    write_xlsx(
        path,
        {
            "Summary": _summary(record),
            "Distribution": _distribution(record),
            "Samples": _samples([record]),
            "Decisions": _decisions(record),
            "Specification": _limits(record),
            "Log": _log(record),
            **({"Values": _values(record)} if record.predicted else {}),
            **({"Belt runs": _belt_runs(record)} if record.belt_runs else {}),
        },
    )


def write_search(
    project: Project, search: Search, path: Path, progress: Progress = unwatched
) -> int:
    """Write the samples that a search finds to a CSV or XLSX file, and return their number."""
    found = {entry.sample_id: entry.lot_id for entry in project.history.search(search, limit=-1)}
    lot_ids, records = sorted(set(found.values())), []
    for done, lot_id in enumerate(lot_ids, 1):
        records.append(lot_record(project, lot_id))
        progress(done, len(lot_ids), "Exporting")
    write_table(path, "Samples", _samples(records, found))
    return len(found)


def totals_table(lines: Iterable[TotalLine]) -> Table:
    yield (
        *("Supplier", "Product", "Outcome", "Grade", "Samples", "Weight (kg)", "Value"),
        *("Currency", "Lots open", "Simulated", "Not passed"),
    )
    for line in lines:
        yield (
            *(line.supplier, line.product, line.outcome, line.grade, line.samples),
            line.weight_kg or None,
            *(line.value, line.currency, _yes(line.open), _yes(line.simulated), line.unpassed),
        )


def _summary(record: LotRecord) -> Table:
    summary, lot = record.summary, record.summary.lot
    yield from {
        "Lot": lot.name,
        "Product": lot.product,
        "Simulated": _yes(summary.simulated),
        "Overall grade": summary.grade,
        "Provisional": _yes(summary.provisional),
        "Rule": _RULES[summary.rule],
        "Tie between": ", ".join(summary.tied),
        "Samples with a grade": summary.graded,
        "Waiting for a person": summary.waiting,
        "Refused": summary.refused,
        "Opened": lot.opened_at,
        "Closed": lot.closed_at,
        "Operators": ", ".join(record.operators),
        "Models": ", ".join(model.name for model in record.models.values()),
        "Status": lot.status,
        "Certificate": summary.certificate,
        "Result": summary.standing and summary.standing.result,
        "Supplier": lot.details.supplier,
        "Declared class": lot.details.declared,
        "Rejected": summary.rejected,
        "Void": summary.void,
        "By weight": _yes(summary.by_weight),
        "Weight (kg)": summary.weight_kg,
        "Value": summary.value,
        "Currency": summary.terms.currency,
        **{f"Lot: {name}": text for name, text in lot.details.fields.items()},
    }.items()


def _distribution(record: LotRecord) -> Table:
    summary = record.summary
    yield "Grade", "Samples", "Share (%)", "Simulated", "Weight (kg)", "Price per kg", "Value"
    values = summary.values
    for grade, share in summary.shares.items():
        yield (
            *(grade, summary.grades[grade], round(100 * share, 1), _yes(summary.simulated)),
            *(summary.weights_g[grade] / 1000, summary.terms.price(grade), values.get(grade)),
        )


def _samples(records: Sequence[LotRecord], wanted: Collection[str] | None = None) -> Table:
    """The fixed columns, and then whichever fields, factors and probabilities the samples have."""
    rows = [
        (_fixed_cells(record, number, entry), _further_cells(record, entry))
        for record in records
        for number, entry in enumerate(record.entries, 1)
        if wanted is None or entry.sample_id in wanted
    ]
    further = list(dict.fromkeys(heading for _, cells in rows for heading in cells))
    yield (*_SAMPLE_COLUMNS, *further)
    for fixed, cells in rows:
        yield (*fixed, *map(cells.get, further))


def _fixed_cells(record: LotRecord, number: int, entry: Entry) -> Sequence[object]:
    summary, lot = record.summary, record.summary.lot
    verdict, decision, details = entry.verdict, entry.decision, entry.details
    chance = verdict.probabilities.get(verdict.grade)
    calibration = record.calibrations.get(entry.calibration_id)
    # Two columns, so that the first adds up to the certificate's weight with no filter.
    weights = (details.weight_kg, None) if entry.final_grade else (None, details.weight_kg)
    return (
        *(entry.lot_name, entry.product, number, entry.sample_name, entry.at),
        *(entry.final_grade, verdict.status, verdict.grade, chance and round(chance, 4)),
        *(verdict.runner_up, verdict.cause, entry.operator),
        *((decision.operator, decision.at, decision.reason) if decision else [None] * 3),
        ", ".join(entry.models.values()),
        ", ".join(record.models[key].hash for key in entry.models),
        *((calibration.instrument, calibration.at) if calibration else [None] * 2),
        *(entry.sample_id, _yes(entry.simulated), details.bale, outcome_of(entry), *weights),
        *(summary.terms.price(entry.final_grade), summary.terms.currency),
        *(details.note, entry.void_reason, lot.details.supplier, lot.details.declared),
        *(lot.status, summary.grade, _yes(summary.provisional)),
        *(summary.standing and summary.standing.result, summary.certificate, lot.uid, lot.revision),
    )


def _further_cells(record: LotRecord, entry: Entry) -> dict[str, object]:
    fields, factors = record.summary.lot.details.fields, record.factors.get(entry.sample_id, {})
    cells: dict[str, object] = {f"Lot: {name}": text for name, text in fields.items()}
    for name, each in factors.items():
        heading = _heading(name, each.unit)
        cells[f"Factor: {name}" if heading in _SAMPLE_COLUMNS else heading] = each.value
        if estimate := entry.verdict.values.get(name):
            cells[_heading(f"{name}, low", each.unit)] = estimate.low
            cells[_heading(f"{name}, high", each.unit)] = estimate.high
            cells[f"{name}, status"] = estimate.status
    for name, each in record.lab_results.get(entry.sample_id, {}).items():
        cells[_heading(f"{name}, laboratory", each.unit)] = each.value
    return cells | {f"P({name})": chance for name, chance in entry.verdict.probabilities.items()}


def _heading(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name


def _values(record: LotRecord) -> Table:
    yield "Name", "Unit", "Samples", "Withheld", "Mean", "Lowest", "Highest", "95 % margin"
    yield from map(astuple, record.predicted)


def _limits(record: LotRecord) -> Table:
    yield "Kind", "Of", "Least", "Most", "Figure", "Result", "Decides"
    standing = record.summary.standing
    for check in standing.checks if standing else ():
        limit, decides = check.limit, standing is not None and check == standing.deciding
        of = limit.model_dump(mode="json", exclude={"kind", "least", "most"})
        words = "; ".join(f"{key} {value}" for key, value in of.items())
        yield limit.kind, words, limit.least, limit.most, check.figure, check.result, _yes(decides)


def _belt_runs(record: LotRecord) -> Table:
    grades = list(dict.fromkeys(grade for run in record.belt_runs for grade in run.counts.grades))
    yield "Started", "Operator", "Simulated", "Frames", "In doubt", "Refused", "Missed", *grades
    for run in record.belt_runs:
        counts = run.counts
        yield (
            *(run.started_at, run.operator, _yes(run.simulated), counts.frames, counts.doubtful),
            *(counts.refused, counts.missed, *(counts.grades[grade] for grade in grades)),
        )


def _log(record: LotRecord) -> Table:
    yield "Time", "Act", "Sample", "Reason", "Operator", "Allowed by", "Before", "After"
    for each in record.acts:
        sides = (each.details.get(side, {}).items() for side in ("before", "after"))
        yield (
            *(each.at, each.act, each.sample_name, each.reason),
            *(each.by.operator, each.by.authorised_by),
            *("; ".join(f"{key}: {value}" for key, value in side if value) for side in sides),
        )


def _decisions(record: LotRecord) -> Table:
    yield (
        *("Number", "Sample", "Verdict", "Model's grade", "Decided grade", "Reason"),
        *("Decided by", "Decided at", "Simulated"),
    )
    for number, entry in enumerate(record.entries, 1):
        for decision in record.decisions.get(entry.sample_id, ()):
            yield (
                *(number, entry.sample_name, entry.verdict.status, entry.verdict.grade),
                *(decision.grade or "(rejected)", decision.reason, decision.operator, decision.at),
                _yes(entry.simulated),
            )


def _yes(true: bool) -> str:
    return "yes" if true else "no"
