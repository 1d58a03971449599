"""Saved models side by side on one dataset."""
