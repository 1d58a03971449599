"""The moisture that a person types for a sample."""

from dataclasses import replace

from instruments.errors import Problem
from workbench.samples import Sample

MOISTURE = "moisture"


def moisture_percent(typed: str) -> str:
    """Turn "12,5 %" into "12.5". Nothing typed stays nothing."""
    if not typed.strip():
        return ""
    refusal = Problem(f"Moisture is a percentage from 0 to 100, not “{typed.strip()}”.")
    try:
        percent = float(typed.strip().rstrip("%\N{FULLWIDTH PERCENT SIGN}").replace(",", "."))
    except ValueError:
        raise refusal from None
    if not 0 <= percent <= 100:
        raise refusal
    return f"{percent:g}"


def moisture_fault(typed: str) -> str:
    """Say what is wrong with a typed moisture, if anything is."""
    try:
        moisture_percent(typed)
    except Problem as problem:
        return str(problem)
    return ""


def with_moisture(sample: Sample, typed: str) -> Sample:
    """Return the sample with the typed moisture, or with none if nothing was typed."""
    notes = {name: text for name, text in sample.notes.items() if name != MOISTURE}
    percent = moisture_percent(typed)
    return replace(sample, notes=notes | ({MOISTURE: percent} if percent else {}))
