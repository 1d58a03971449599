"""Calibrating the camera, and what it measures of a leaf or of grains."""
