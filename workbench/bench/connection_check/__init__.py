"""Trying a serial instrument step by step, with a record of every byte."""
