"""Why a model answers as it does: the bands, the parts of a photo and the feature sets."""
