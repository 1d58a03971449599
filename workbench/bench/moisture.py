"""The moisture that a person types for a sample."""

from dataclasses import replace

from instruments.errors import Problem
from workbench.samples import Properties, Property, Sample, changed_properties, find_property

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


def moisture_change(typed: str) -> dict[str, Property | None]:
    """Return the change of properties that sets the typed moisture, or deletes it if none is."""
    percent = moisture_percent(typed)
    return {MOISTURE: Property(float(percent), "%") if percent else None}


def with_moisture(sample: Sample, typed: str) -> Sample:
    return replace(sample, properties=changed_properties(sample.properties, moisture_change(typed)))


def moisture_text(properties: Properties) -> str:
    """Return the moisture among the properties as one would type it."""
    moisture = find_property(properties, MOISTURE)
    return str(moisture).removesuffix(" %") if moisture else ""
