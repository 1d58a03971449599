"""Splits, nested search, metrics, intervals and calibration."""
