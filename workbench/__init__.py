"""Leafbench grades tobacco, tea and grain from what instruments measure."""

__version__ = "0.1.0"
