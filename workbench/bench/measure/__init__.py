"""Measuring the objects in photos: a whole leaf, or scattered grains."""
