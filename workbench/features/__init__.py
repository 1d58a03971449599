"""Pure functions from arrays to features."""
