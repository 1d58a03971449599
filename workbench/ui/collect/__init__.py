"""The Collect workspace: gather and label samples."""
