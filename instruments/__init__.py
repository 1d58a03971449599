"""Devices and their files. Nothing here knows of Qt or of the workbench."""
