"""The Grade workspace: measure a sample and read its verdict."""
