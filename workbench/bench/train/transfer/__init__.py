"""Carrying a model to a second instrument, from samples scanned on both."""
