"""Training, comparing and updating models."""
