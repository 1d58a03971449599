"""Laboratory results that come after the verdicts, and what they show of a calibration."""
