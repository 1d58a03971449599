"""The FT-NIR spectrometer as a source of files."""
