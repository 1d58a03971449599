"""The screens of calibrations: their recipe, results, card and new harvest."""
