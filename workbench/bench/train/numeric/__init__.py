"""Calibrations: training, scoring and updating models of numbers."""
