"""scikit-learn estimators, and their export to plain arrays."""
