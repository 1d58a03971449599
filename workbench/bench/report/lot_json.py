"""A lot as JSON, for a laboratory system. Keys are only added: see docs/lot-files.md."""

import json
from datetime import datetime
from pathlib import Path

from workbench.bench.report.lot_record import LotRecord
from workbench.bench.report.lot_summary import LotSummary
from workbench.bench.report.totals import outcome_of
from workbench.files import replacing
from workbench.grading.specifications import Check
from workbench.project.cells import Json
from workbench.project.entries import Entry

FORMAT_VERSION = 1


def describe_lot(summary: LotSummary) -> Json:
    """Return a lot without its samples. Money is text, so that no reader rounds it."""
    lot, standing, values = summary.lot, summary.standing, summary.values
    return {
        "name": lot.name,
        "product": lot.product,
        "id": lot.uid,
        "revision": lot.revision,
        "status": lot.status,
        "bench": lot.bench or None,
        "supplier": lot.details.supplier or None,
        "declared": lot.details.declared or None,
        "fields": dict(lot.details.fields),
        "opened_at": _time(lot.opened_at),
        "closed_at": _time(lot.closed_at),
        "certificate": summary.certificate or None,
        "samples": summary.total,
        "graded": summary.graded,
        "waiting": summary.waiting,
        "rejected": summary.rejected,
        "refused": summary.refused,
        "void": summary.void,
        "grade": summary.grade or None,
        "rule": summary.rule,
        "by_weight": summary.by_weight,
        "tied": list(summary.tied),
        "provisional": summary.provisional,
        "result": standing and standing.result,
        "deciding_limit": _check(standing.deciding) if standing and standing.deciding else None,
        "limits": [_check(check) for check in standing.checks] if standing else [],
        "weight_kg": summary.weight_kg,
        "value": _text(summary.value),
        "currency": summary.terms.currency or None,
        "distribution": [
            {
                "grade": grade,
                "samples": summary.grades[grade],
                "weight_kg": summary.weights_g[grade] / 1000,
                "share": share,
                "price": _text(summary.terms.price(grade)),
                "value": _text(values[grade]),
            }
            for grade, share in summary.shares.items()
            if grade in values
        ],
        "simulated": summary.simulated,
    }


def write_lot_json(record: LotRecord, path: Path) -> None:
    document = {
        "format": FORMAT_VERSION,
        "lot": describe_lot(record.summary),
        "values": list(map(vars, record.predicted)),
        "samples": [_sample(record, entry) for entry in record.entries],
        "belt_runs": [
            {
                "started_at": _time(run.started_at),
                "operator": run.operator,
                "simulated": run.simulated,
                **vars(run.counts),
            }
            for run in record.belt_runs
        ],
        "log": [
            {
                "act": each.act,
                "at": _time(each.at),
                "operator": each.by.operator,
                "authorised_by": each.by.authorised_by or None,
                "reason": each.reason,
                "sample_id": each.sample_id or None,
                "before": each.details.get("before"),
                "after": each.details.get("after"),
            }
            for each in record.acts
        ],
    }
    with replacing(path) as draft:
        draft.write_text(json.dumps(document, indent=1), "ascii")


def _sample(record: LotRecord, entry: Entry) -> Json:
    verdict, factors = entry.verdict, record.factors.get(entry.sample_id, {})
    return {
        "id": entry.sample_id,
        "name": entry.sample_name,
        "bale": entry.details.bale or None,
        "weight_kg": entry.details.weight_kg,
        "note": entry.details.note,
        "outcome": outcome_of(entry),
        "grade": entry.final_grade or None,
        "void_reason": entry.void_reason or None,
        "at": _time(entry.at),
        "operator": entry.operator,
        "verdict": {
            "status": verdict.status,
            "grade": verdict.grade or None,
            "probabilities": dict(verdict.probabilities),
            "cause": verdict.cause,
        },
        "factors": {name: vars(each) for name, each in factors.items() if each.value != ""},
        "values": {name: each.published() for name, each in verdict.values.items()},
        "laboratory": {
            name: vars(each) for name, each in record.lab_results.get(entry.sample_id, {}).items()
        },
        "decisions": [
            vars(each) | {"grade": each.grade or None, "at": _time(each.at)}
            for each in record.decisions.get(entry.sample_id, ())
        ],
        "models": [record.models[key].hash for key in entry.models],
        "simulated": entry.simulated,
    }


def _check(check: Check) -> Json:
    return {**check.limit.model_dump(mode="json"), "figure": check.figure, "result": check.result}


def _time(at: datetime | None) -> str | None:
    return at.astimezone().isoformat(timespec="seconds") if at else None


def _text(amount: object) -> str | None:
    return None if amount is None else f"{amount:f}"
