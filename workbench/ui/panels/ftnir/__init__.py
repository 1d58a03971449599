"""The FT-NIR bench: spectra that arrive as files, and plots of the spectra collected."""
