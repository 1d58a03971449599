"""Readers of the files that instruments and spreadsheets write."""
