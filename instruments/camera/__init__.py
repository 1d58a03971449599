"""Cameras, photo files and the simulated camera."""
