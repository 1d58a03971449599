"""Serial spectrophotometers, their simulators and files of reflectance."""
