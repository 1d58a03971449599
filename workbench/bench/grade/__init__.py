"""Grading a lot, and tracing its verdicts."""
