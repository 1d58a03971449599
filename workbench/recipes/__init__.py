"""Feature sets, classifiers and the presets over them; feature extraction and fitting."""
