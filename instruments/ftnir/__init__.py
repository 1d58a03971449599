"""Readers for the files that infrared spectrometers write."""
