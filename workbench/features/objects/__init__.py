"""Measuring single objects in a photo: scale, colour, leaves and grains."""
