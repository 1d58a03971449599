"""The training wizard: data, recipe, validation, run, results, save."""
