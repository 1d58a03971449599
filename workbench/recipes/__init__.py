"""Feature sets, classifiers, the presets over them, and the model file."""
