"""Carrying a model into a new harvest."""
