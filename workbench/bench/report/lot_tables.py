"""A lot as tables. Their headings are English always, for the programs that read them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from workbench.bench.report.lot_record import LotRecord
from workbench.bench.report.lot_summary import Rule
from workbench.spreadsheets import write_csv, write_xlsx

Table = Iterator[Sequence[object]]

_RULES = {
    Rule.MEDIAN: "The median on the grade scale; between two grades, the later one.",
    Rule.COMMONEST: "The commonest grade; none if several are equally common.",
}


def write_lot_csv(record: LotRecord, path: Path) -> None:
    """Write one row a sample."""
    write_csv(path, _samples(record))


def write_lot_xlsx(record: LotRecord, path: Path) -> None:
    """Write the summary, the distribution, the samples and every decision, a sheet each."""
    write_xlsx(
        path,
        {
            "Summary": _summary(record),
            "Distribution": _distribution(record),
            "Samples": _samples(record),
            "Decisions": _decisions(record),
        },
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
    }.items()


def _distribution(record: LotRecord) -> Table:
    summary = record.summary
    yield "Grade", "Samples", "Share (%)", "Simulated"
    for grade, count in summary.grades.items():
        yield grade, count, round(100 * count / max(summary.graded, 1), 1), _yes(summary.simulated)


def _samples(record: LotRecord) -> Table:
    yield (
        *("Lot", "Product", "Number", "Sample", "Time", "Grade", "Verdict", "Model's grade"),
        *("Probability", "Runner-up", "Cause", "Operator", "Decided by", "Decided at", "Reason"),
        *("Model", "Model SHA-256", "Instrument", "Calibrated", "Sample id", "Simulated"),
    )
    for number, entry in enumerate(record.entries, 1):
        verdict, decision = entry.verdict, entry.decision
        chance = verdict.probabilities.get(verdict.grade)
        calibration = record.calibrations.get(entry.calibration_id)
        yield (
            *(entry.lot_name, entry.product, number, entry.sample_name, entry.at),
            *(entry.final_grade, verdict.status, verdict.grade, chance and round(chance, 4)),
            *(verdict.runner_up, verdict.cause, entry.operator),
            *((decision.operator, decision.at, decision.reason) if decision else [None] * 3),
            ", ".join(entry.models.values()),
            ", ".join(record.models[key].hash for key in entry.models),
            *((calibration.instrument, calibration.at) if calibration else [None] * 2),
            *(entry.sample_id, _yes(entry.simulated)),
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
                *(decision.grade, decision.reason, decision.operator, decision.at),
                _yes(entry.simulated),
            )


def _yes(true: bool) -> str:
    return "yes" if true else "no"
