"""Estimators, their frozen forms, validation and statistics."""
